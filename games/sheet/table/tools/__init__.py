"""What people can do by hand when the sheet has not foreseen it. No bot gets any of this."""
