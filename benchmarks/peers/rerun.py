"""The rerun baseline: a slider in a fragment, and four charts that the server sends anew for each epoch."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from playground import engine
from playground.data.generator import Recipe, generate


@st.cache_resource
def trained():
    students = generate(Recipe(students=200))
    x, y = students.X[:, 0], students.y
    w, b = np.linspace(-1, 3, 48), np.linspace(-8, 2, 48)
    surface = engine.surface(x, y, np.zeros((1, 2)), ((0, 0), (0, 1)), w, b).values
    return x, y, engine.train(x, y), w, b, surface


@st.fragment
def charts():
    x, y, run, w, b, surface = trained()
    epoch = st.slider("epoch", 0, 1000)
    grid, model, path = np.linspace(0, 8, 80), run.model(epoch), run.parameters[: epoch + 1, 0]
    figures = [
        [go.Scatter(x=x, y=y, mode="markers"), go.Scatter(x=grid, y=model.probabilities(grid)[:, 1])],
        [go.Contour(x=w, y=b, z=surface), go.Scatter(x=path[:, 0], y=path[:, 1])],
        [go.Scatter(y=run.loss[: epoch + 1])],
        [go.Bar(y=model.probabilities([3.0])[0])],
    ]
    for index, (column, traces) in enumerate(zip([*st.columns(2), *st.columns(2)], figures, strict=True)):
        figure = go.Figure(traces, {"title": f"epoch {epoch}", "height": 280})
        column.plotly_chart(figure, key=f"chart-{index}", config={"showSendToCloud": False})


st.set_page_config(layout="wide")
charts()
