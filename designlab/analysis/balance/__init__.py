"""A balance report as data: its findings, what Tune came to, and what a change did."""
