"""Games that are kept for use with no signal, and receipts for what was entered there."""
