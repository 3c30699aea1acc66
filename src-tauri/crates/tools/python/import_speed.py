#!/usr/bin/env python3
"""Compares `copychess games` with `pgn-extract -s -r` on uncompressed PGN files.

Both check that every move is legal. They run in turns, and each one's least CPU time counts.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from binaries import CLI


def measure(command: list[str | Path]) -> tuple[float, float]:
    """Runs a command, and returns its CPU seconds and its peak memory in MiB."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    peer = shutil.which("pgn-extract") or "/usr/games/pgn-extract"

    print("file\tgames\tcopychess s\tpgn-extract s\tratio\tcopychess peak MiB")
    for file in args.files:
        ours: list[str | Path] = [CLI, "games", file]
        rounds = [(measure(ours), measure([peer, "-s", "-r", file])) for _ in range(args.rounds)]
        (seconds, memory), (peer_seconds, _) = (min(times) for times in zip(*rounds, strict=True))
        games = int(subprocess.run(ours, capture_output=True, check=True).stdout.split()[1])
        ratio = peer_seconds / seconds
        print(f"{file.name}\t{games}\t{seconds:.2f}\t{peer_seconds:.2f}\t{ratio:.1f}\t{memory:.0f}")


if __name__ == "__main__":
    main()
