"""What a sheet’s table looks like."""
