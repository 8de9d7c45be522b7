"""Streamlit pages and controls. No other layer imports Streamlit."""
