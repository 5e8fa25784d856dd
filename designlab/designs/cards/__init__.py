"""Card lists in a version: importing, editing, finding, counting and exporting."""
