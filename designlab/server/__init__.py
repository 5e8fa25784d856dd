"""Getting a data folder ready, and running the site from it."""
