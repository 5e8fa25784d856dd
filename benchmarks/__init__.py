"""The speed targets, measured. docs/speed.md gives the method."""
