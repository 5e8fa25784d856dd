"""Storing plays and feedback that were read from a file, updating them from it, and Undo."""
