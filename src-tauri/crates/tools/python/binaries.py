"""Where the release build's programs are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
CLI = RELEASE / "copychess"
TOOLS = RELEASE / "copychess-tools"
