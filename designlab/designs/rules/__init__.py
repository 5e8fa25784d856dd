"""A version's rules: editing, sections, and how they are shown."""
