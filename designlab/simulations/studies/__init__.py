"""Balance reports and Tune, played a slice of time at a time by any number of workers."""
