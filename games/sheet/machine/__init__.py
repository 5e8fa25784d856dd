"""What a compiled sheet runs on: its values, a flat state, and the moves that it waits for."""
