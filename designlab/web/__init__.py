"""Every URL, view and form, by topic."""
