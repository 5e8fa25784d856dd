"""Live play: lobbies, seat links, the stored log, and bots."""
