"""The sheet with no set-up: turns, rounds, scores and dice."""
