#!/usr/bin/env python3
"""Times training and prediction, alone or beside another build in the same run.

  speed.py SPLIT [OTHER]

SPLIT is the output of split_games.py, and OTHER another build of the command, such as the last
release. Run it on an idle Linux machine that has GNU time.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from binaries import CLI
from split_games import write

PLAYER = "player36"
PREDICTED_GAMES = {"validation.pgn": 300, "tournaments.pgn": 10}


def timed(*command: object) -> tuple[float, int, int]:
    """The seconds, the peak megabytes and the lines of output of one command."""
    # A child's peak starts from its parent's, so GNU time, which is small, stands between.
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "-f", "%M", "-o", peak.name, *map(str, command)], check=True, capture_output=True
        )
        return time.perf_counter() - start, int(peak.read()) // 1000, done.stdout.count(b"\n")


def main(split: Path, others: list[Path], folder: Path) -> None:
    def compare(work: str, *args: object) -> None:
        ours, peak, lines = timed(CLI, *args)
        cells = [work.format(lines=lines), f"{ours:.1f} s, {peak} MB"]
        for theirs, peak, _ in (timed(other, *args) for other in others):
            cells.append(f"{ours / theirs:.2f} of the other's {theirs:.1f} s, {peak} MB")
        print(f"| {' | '.join(cells)} |", flush=True)

    def train(work: str, name: str, size: str) -> None:
        model = folder / "speed.model"
        compare(work, "train", split / f"report/{name}.{size}.pgn", "--player", name, "-o", model)

    for file, count in PREDICTED_GAMES.items():
        games = (split / file).read_text(encoding="latin-1").split("\n\n[Event ")[:count]
        write(folder / file, ["\n\n[Event ".join(games)])
        compare(f"`predict`, {{lines}} positions of {file}", "predict", folder / file)
    train("Training on 500 online games", PLAYER, "500")
    train("Training on 5,000 online games", PLAYER, "5000")
    regular = max(split.glob("report/otb*.all.pgn"), key=lambda file: file.stat().st_size).name.split(".")[0]
    whole = [(split / f"report/{regular}.{part}.pgn").read_text(encoding="latin-1") for part in ("all", "test")]
    write(split / f"report/{regular}.whole.pgn", whole)
    train(f"Training on {''.join(whole).count('[Event ')} tournament games", regular, "whole")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), [Path(other) for other in sys.argv[2:]], Path(scratch))
