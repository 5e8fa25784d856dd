"""Notes, and the problems that a design has had."""
