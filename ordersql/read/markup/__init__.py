"""Formats with headings, lists and tables, which all become HTML and pass one walker."""
