__version__ = "0.2.0"

# Raised only when stored tables change; macros are replaced without it.
FORMAT_VERSION = 2

# DuckDB's own file format: the oldest that can hold the macros.
STORAGE_VERSION = "v1.4.0"
