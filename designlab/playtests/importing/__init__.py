"""Storing plays and feedback that were read from a file. Doing it twice stores them once."""
