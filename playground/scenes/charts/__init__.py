"""The charts and read-outs that the training pages and the lessons share."""
