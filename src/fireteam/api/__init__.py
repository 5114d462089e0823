"""The public functions. Each checks its input, then joins play or search to storage."""
