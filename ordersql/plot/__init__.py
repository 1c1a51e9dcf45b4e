"""Pictures of results. Importing any module here imports matplotlib."""
