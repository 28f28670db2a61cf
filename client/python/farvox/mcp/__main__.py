"""Lets a language model play: an MCP server on standard input and output, whose tools are one bot's verbs."""

import argparse
import asyncio
import functools
import importlib.util
import os
import sys
from pathlib import Path

from .. import _native, aio
from ..errors import Error

_EPILOG = """FARVOX_PASSWORD gives the server's password.

examples:
  python3 -m farvox.mcp --connect localhost:27450
  python3 -m farvox.mcp --connect play.example.org --name scout --profile ~/scout"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m farvox.mcp", description=__doc__, epilog=_EPILOG,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--connect", required=True, metavar="HOST:PORT", help="the server, or an invitation")
    parser.add_argument("--name", default="assistant", help="the bot's name (default: %(default)s)")
    parser.add_argument("--profile", type=Path, metavar="DIR",
                        help="the folder of its key (default: `mcp` in the game's profile, so that a model has none "
                             "of your rights)")
    parser.add_argument("--view", type=int, default=128, metavar="BLOCKS",
                        help="how far it sees (default: %(default)s)")
    chosen = parser.parse_args()
    if importlib.util.find_spec("mcp") is None:
        parser.exit(1, "farvox.mcp: it needs the MCP SDK; install the extra farvox[mcp], or `pip install 'mcp<2'`\n")

    from .server import serve

    profile = chosen.profile or Path(_native.default_profile()) / "mcp"
    connect = functools.partial(aio.connect, chosen.connect, chosen.name, profile=profile, view=chosen.view,
                                password=os.environ.get("FARVOX_PASSWORD", ""))
    try:
        asyncio.run(serve(connect))
    except ValueError as error:
        parser.error(str(error))
    except Error as error:
        sys.exit(f"farvox.mcp: cannot join: {error}")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
