"""The log of one tap: what happened, worded for each reader by what they can see."""
