"""How large an input may be."""

# The loader handles a passage at a time, so this bounds its memory, not a document's length.
PASSAGE_CHARACTERS = 100_000

# A text file read as one document. A token takes a character, so positions fit in 31 bits.
DOCUMENT_BYTES = 2_000_000_000

# Cells and lines are held whole. A line has room for a full cell, its escapes and its neighbours.
CELL_CHARACTERS = 64 * 2**20
LINE_CHARACTERS = 2 * CELL_CHARACTERS

# A longer CoNLL-U sentence is almost surely a file that has lost its blank lines.
SENTENCE_WORDS = 10_000
