"""The statistics of a balance report: what its evidence shows, and what to play next."""
