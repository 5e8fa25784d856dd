"""Role-playing with a game master and two stats that always total 6, for the games that use it."""
