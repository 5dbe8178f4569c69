"""What can be said of any hypothesis class, written once."""
