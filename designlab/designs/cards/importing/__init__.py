"""Bringing a spreadsheet's cards into a draft."""
