"""Playtests, their testers and results, and the testers' feedback."""
