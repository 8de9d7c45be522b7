"""What any host does for a browser tab: hear its mail, keep a copy of its state, and answer."""
