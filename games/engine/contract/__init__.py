"""What a referee is written against."""
