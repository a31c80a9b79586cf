"""What a manager should hear of an analysis: one set of figures, and the findings that they support."""
