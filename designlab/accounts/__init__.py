"""Designers' accounts, and the invitations that create them."""
