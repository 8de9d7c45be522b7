"""A run or a scene as something to take away: a link, a page, a script or a table."""
