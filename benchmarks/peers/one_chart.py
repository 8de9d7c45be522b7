"""The least that a Streamlit page with a Plotly chart can be."""

import plotly.graph_objects as go
import streamlit as st

st.plotly_chart(go.Figure(go.Scatter(y=[1, 3, 2])), config={"showSendToCloud": False})
