"""Honest comparisons of small samples, and their charts."""
