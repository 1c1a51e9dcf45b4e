"""Formats that other programs export: wikis, crawls, mail, subtitles and PDF."""
