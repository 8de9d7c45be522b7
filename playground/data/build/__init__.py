"""From a Table and choices to a Dataset, asking wherever two readings would give different fits."""
