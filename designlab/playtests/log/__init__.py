"""Recording playtests and their results."""
