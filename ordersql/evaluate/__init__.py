"""Measures the methods against gold data."""
