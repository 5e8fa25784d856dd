"""Asking testers, and storing and sorting their answers."""
