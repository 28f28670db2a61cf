"""The tests that need Gymnasium or the MCP SDK. `./run test` runs them with a Python from conda-forge."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import BUILD  # noqa: E402

sys.path.insert(0, str(BUILD / "python"))
