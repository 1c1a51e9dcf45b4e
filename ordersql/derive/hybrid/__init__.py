"""Fits the tables behind the `hybrid` measure."""
