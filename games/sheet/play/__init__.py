"""Refereeing a sheet that a designer has set up."""
