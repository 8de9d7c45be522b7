"""Logistic Playground: page set-up and navigation."""

import streamlit as st

from playground.ui.navigation import open_page

st.set_page_config(page_title="Logistic Playground", page_icon="📈", layout="wide", initial_sidebar_state=264)
open_page()
