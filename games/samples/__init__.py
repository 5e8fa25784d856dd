"""One folder for each sample game: its referee, bots and notebook."""
