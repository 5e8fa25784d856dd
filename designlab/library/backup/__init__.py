"""A whole site in one zip, which any later release restores into either kind of database."""
