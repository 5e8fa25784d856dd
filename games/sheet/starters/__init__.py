"""Sheets to begin from, and recipes to put into one."""

from games.sheet.starters.catalogue import STARTERS
from games.sheet.starters.inserting import with_recipe
from games.sheet.starters.recipes import RECIPES

__all__ = ["RECIPES", "STARTERS", "with_recipe"]
