"""Playing games from Python: in batches on threads, or one at a time, and what is kept of them."""
