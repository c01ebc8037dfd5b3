"""Set up Objectives Lab in .venv and open it.

python3 run.py [--models] [options for `objectives serve`]
python3 run.py test [--models] [options for pytest]

--models also installs PyTorch and transformers, to score your own sentences with real models.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"  # a fingerprint of the dependency lists, and the extras installed from them


def fingerprint() -> str:
    lists = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    return hashlib.sha256(lists + os.fsencode(ROOT)).hexdigest()  # a moved folder needs a new install too


def install(*extras: str) -> None:
    """Make .venv and install the project into it, unless that is already done."""
    stamp = set(STAMP.read_text().split()) if STAMP.exists() and PYTHON.exists() else set()
    wanted = {fingerprint(), *extras}
    if wanted <= stamp:
        return
    print(f"Installing into {VENV}. The first time takes a minute or two.", flush=True)
    if not stamp and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit(f"Could not make {VENV}. The folder must be writable; Debian and Ubuntu also need python3-venv.")
    project = f".[{','.join(extras)}]" if extras else "."
    if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project], cwd=ROOT):
        sys.exit(f"The install failed, for the reason above. Check your connection, or delete {VENV}, and try again.")
    STAMP.write_text("\n".join(wanted | stamp if fingerprint() in stamp else wanted))


def main(arguments: "list[str]") -> int:  # quoted, so that an old Python gets as far as the message
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"This is Python {sys.version.split()[0]}; Objectives Lab needs 3.11 or newer, from python.org.")
    extras = ["models"] * ("--models" in arguments)
    arguments = [argument for argument in arguments if argument != "--models"]
    if arguments[:1] == ["test"]:
        install("test", *extras)
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install(*extras)
    command = [str(PYTHON), "-m", "objectives", "serve", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that stopping this process stops the server
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
