"""Finds the members of sequences: Python proposes listings, and sql/sequence/ scores them."""
