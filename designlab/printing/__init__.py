"""Turning versions into things to print: looks, upgrade kits and print jobs."""
