"""Where long work runs: workers, their memory and folder, and progress."""
