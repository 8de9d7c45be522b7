"""The exact optimum, whether there is one, and its standard errors. Start with optimum.py."""
