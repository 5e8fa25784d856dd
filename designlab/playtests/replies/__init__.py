"""Importing what remote testers send back from a pack."""
