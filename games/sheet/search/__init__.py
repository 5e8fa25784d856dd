"""The `search` bot: information-set Monte Carlo tree search over a sheet's flat state."""
