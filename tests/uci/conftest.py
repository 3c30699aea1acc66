import os
from pathlib import Path

import chess.engine
import pytest

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target"))


@pytest.fixture
def command():
    return str(TARGET / "quick" / "copychess")


@pytest.fixture
def start(command):
    """Starts the command as a chess program does. Only a hang takes as long as the time-out."""
    engines = []

    def start(*arguments):
        engines.append(chess.engine.SimpleEngine.popen_uci([command, *arguments], timeout=300))
        return engines[-1]

    yield start
    for engine in engines:
        engine.quit()


@pytest.fixture
def analyst(start):
    return start("uci", "--opponent", "analyst")
