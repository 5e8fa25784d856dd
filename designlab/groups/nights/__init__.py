"""Playtest nights: who is here, what wants testing, and who sits where."""
