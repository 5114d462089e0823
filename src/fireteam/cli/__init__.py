"""Parse, call the library, print. The library loads only once a command runs, so `--help` is instant."""
