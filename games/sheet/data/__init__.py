"""What a designer sets up, and how it reads in plain words."""
