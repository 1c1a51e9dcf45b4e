"""The methods of a Corpus, and the functions that write one."""
