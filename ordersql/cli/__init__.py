"""Parses options, and prints."""
