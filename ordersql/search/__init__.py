"""Searches the documents. sql/search/ scores them."""
