"""Where `make build` and `make tools` put the programs."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
FOLDER = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "quick"
CLI = FOLDER / "copychess"
TOOLS = FOLDER / "copychess-tools"
