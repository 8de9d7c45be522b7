"""What only a shared server needs: caches, a quota for files, memory tuning, and routes of its own."""
