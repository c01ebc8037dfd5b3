"""The mathematics: NumPy only, one idea per file. Array positions count from 0."""
