"""Designlab: a notebook, referee and feedback desk for tabletop game designers."""
