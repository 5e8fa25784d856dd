"""A sheet's text as a tree, and back. Nothing here knows what a name means."""
