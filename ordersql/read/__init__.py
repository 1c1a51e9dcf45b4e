"""Readers for corpora, tables, term lists and counts."""
