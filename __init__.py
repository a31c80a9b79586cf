"""See what kinds of job a file of offers holds."""
