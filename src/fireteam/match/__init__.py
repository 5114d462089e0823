"""The tick loop that joins brains, pilot and engine; batches of games; and their outcomes."""
