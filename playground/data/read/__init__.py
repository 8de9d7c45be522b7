"""From bytes to a Table: the layout of a file, and what each column holds."""
