"""What the browser is sent: views, slider frames, files and scripts. It keeps nothing between requests."""
