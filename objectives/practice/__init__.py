"""Problems drawn from seeds, answers read and marked, and the self-tests."""
