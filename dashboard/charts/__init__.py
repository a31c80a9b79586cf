"""Altair charts: DataFrame in, Chart out."""
