"""What a result means: groupings, names, terms, summaries, stability, trends, pay and findings."""
