"""Games, their teams and their versions."""
