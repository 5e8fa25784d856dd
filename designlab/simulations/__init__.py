"""Bot plays of a version: stored, and played in the background."""
