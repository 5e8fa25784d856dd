"""Sheets as 0.1.0 stored them, made of parts and steps. They are only read, to become text."""

from games.sheet.first_format.converting import converted, converted_or_quoted

__all__ = ["converted", "converted_or_quoted"]
