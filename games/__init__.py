"""The referee engine and the sample games. Plain Python: nothing here imports Django."""
