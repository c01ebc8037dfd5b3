"""What the cells are built from: inputs, controls, shared steps and the mistakes."""
