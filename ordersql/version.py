__version__ = "0.1.0"

# Raised only when stored tables change; macros are replaced without it.
FORMAT_VERSION = 1

# DuckDB's own file format: the oldest that can hold the macros.
STORAGE_VERSION = "v1.4.0"
