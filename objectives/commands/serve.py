"""`objectives serve`: start the app."""

import argparse
import os

from objectives.commands.options import whole
from objectives.models.request import DEFAULT_MODELS, setting_name
from objectives.worked.reading import InputError


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="N", help="1 to 65535 (default: a free one)")
    parser.add_argument("--address", metavar="A", default="localhost", help="where to listen (default: localhost)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    for kind, default in DEFAULT_MODELS.items():
        parser.add_argument(f"--{kind}-model", metavar="NAME", help=f"a hub name or a folder (default: {default})")


def run(options: argparse.Namespace) -> None:
    port = None if options.port is None else whole("port", options.port, 1, 65535)
    if not options.address.strip():  # to a socket, an empty address means every network
        raise InputError("address", "nothing was given; use a name or IP address of this machine, such as localhost.")

    for kind in DEFAULT_MODELS:
        if model := getattr(options, f"{kind}_model"):
            os.environ[setting_name(kind)] = model

    from objectives.ui.launch import serve  # loads Streamlit

    serve(port, options.address, not options.no_browser)
