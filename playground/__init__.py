"""Logistic Playground: watch logistic regression learn."""
