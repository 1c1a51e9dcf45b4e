"""What is rebuilt from the store: features, weights and the tables of `hybrid`."""
