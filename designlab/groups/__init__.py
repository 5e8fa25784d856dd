"""Classes and clubs, whose members review and play each other's games."""
