"""What a version gives its referee: parameters, the sheet, and bot plays."""
