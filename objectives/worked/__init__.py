"""The worked example as plain data, and how its numbers and formulas are read and written."""
