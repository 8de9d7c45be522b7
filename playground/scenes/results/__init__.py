"""The Results page: a fit as a statistics course reads it."""
