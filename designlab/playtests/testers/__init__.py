"""The people who played."""
