"""The database file: opening, locking, laying out, growing and migrating it."""
