"""Plotly figures, as the plain dictionaries that `plotly.graph_objects.Figure` and plotly.js accept.

Building `Figure` objects would cost more than the rest of a page.
"""
