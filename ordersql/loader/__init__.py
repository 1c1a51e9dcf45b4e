"""A load, from its inputs to the published file."""
