"""Is a run finished, why not, and what would mend it? Start with judge.py."""
