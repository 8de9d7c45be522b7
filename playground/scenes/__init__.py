"""Pure functions from data and runs to scenes: figures, read-outs and frames."""
