"""Bots, and simulations of many games."""
