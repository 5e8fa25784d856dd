"""Compare, trends and bots' findings, as data for pages to show."""
