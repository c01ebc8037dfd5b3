"""`python -m objectives` is the `objectives` command."""

from objectives.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
