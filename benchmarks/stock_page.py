"""The yardstick for `drag.py`: the first cell with Streamlit's own slider and chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from objectives import mean_loss, perplexity, surprise

p = st.slider("p(love)", 0.0, 1.0, 0.4, 0.01)
grid = np.linspace(0.01, 1, 100)
curves = (surprise(grid), perplexity(mean_loss(surprise([grid, np.full(100, 0.1)]), axis=0)))
for column, curve in zip(st.columns(2), curves, strict=True):
    dot = go.Scatter(x=[p], y=[np.interp(p, grid, curve)], mode="markers")
    column.plotly_chart(go.Figure([go.Scatter(x=grid, y=curve), dot]))
