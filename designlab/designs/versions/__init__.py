"""Drafts, publishing, and the tree of versions."""
