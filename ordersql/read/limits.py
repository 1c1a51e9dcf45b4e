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

# A compressed file or an archive is refused once it unpacks to more than both of these.
UNPACKED_BYTES = 10**9
EXPANSION = 250  # times its size; prose reaches 5, and the most repetitive logs about 100

ARCHIVE_DEPTH = 2  # an archive may hold archives, but those may not
ARCHIVE_MEMBERS = 1_000_000
