"""What only a shared server needs: caches, a quota for files, memory tuning, and a route for plotly.js."""
