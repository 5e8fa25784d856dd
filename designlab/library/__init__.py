"""Whole games: their file format, the samples, and copies."""
