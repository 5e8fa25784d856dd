"""Rules changed in the middle of a playtest."""
