"""Read a file of offers, find its columns, write results."""
