#!/usr/bin/env python3
"""Scores CopyChess and Maia-1 on the same positions, and prints the table of likeness.

  likeness.py DATA SPLIT ROW...

DATA is the game collection, and SPLIT the output of split_games.py. The rows are population,
tournaments, otb, lichess, chesscom and masters. ROW:N scores only every nth game, ROW+ uses the
prior, and a row of players trains on their last 50 games as ROW@50. Moves are scored from ply 10,
or at the first 20 plies as ROW/0-20. Models are kept in SPLIT.
"""

import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import mean
from typing import Any

from binaries import CLI
from split_games import REPORT_MASTERS, REPORT_PLAYERS

FROM_PLY = 10


def copychess(*args: object) -> str:
    return subprocess.run([CLI, *map(str, args)], check=True, capture_output=True, text=True).stdout


class Row:
    def __init__(self, data: Path, split: Path, text: str) -> None:
        parts = re.fullmatch(r"([a-z]+)(\+?)(?:@(\d+))?(?::(\d+))?(?:/(\d+)-(\d+))?", text)
        if not parts:
            sys.exit(__doc__)
        self.data, self.split, self.name = data, split, parts[1]
        self.prior = ["--maia", data / "maia1"] if parts[2] else []
        self.size, self.every = parts[3] or "500", parts[4] or "1"
        self.plies = ["--from-ply", parts[5], "--to-ply", parts[6]] if parts[5] else ["--from-ply", FROM_PLY]
        self.models = split / f"models-{hashlib.sha256(CLI.read_bytes()).hexdigest()[:8]}"
        self.models.mkdir(exist_ok=True)

    def score(self, file: Path, *flags: object) -> dict[str, Any]:
        common = [*self.plies, "--every", self.every, "--json", *self.prior]
        scores: dict[str, Any] = json.loads(copychess("score", file, *common, *flags))
        return scores

    def person(self, name: str) -> dict[str, Any]:
        """Their model's scores, with Maia-1's and those of the same system with no personal part."""
        test, games = (self.split / f"report/{name}.{part}.pgn" for part in ("test", self.size))
        player = ["--player", json.loads(copychess("games", test, "--json"))["players"][0]["name"]]
        model = self.models / f"{name}.{self.size}{'+' * bool(self.prior)}.model"
        if not model.exists():
            copychess("train", games, *player, "-o", model, *self.prior)
        own = self.score(test, *player, "--model", model, "--peer", self.data / "maia1")
        return own | {"generic": self.score(test, *player)}

    def results(self) -> list[dict[str, Any]]:
        if self.name in ("population", "tournaments"):
            scores = self.score(self.data / self.name / "test.pgn.zst", "--peer", self.data / "maia1")
            return [scores | {"generic": scores}]
        people = {
            "otb": sorted(file.name.split(".")[0] for file in self.split.glob("report/otb*.test.pgn")),
            "lichess": REPORT_PLAYERS[:10],
            "chesscom": REPORT_PLAYERS[10:],
            "masters": REPORT_MASTERS,
        }
        return [self.person(name) for name in people[self.name]]


def main(data: Path, split: Path, rows: list[str]) -> None:
    print("| Row | Positions | Maia-1 | No personal part | Ours | Log-loss: Maia-1 | No personal part | Ours |")
    for row in rows:
        results = Row(data, split, row).results()
        # Each person counts equally.
        columns = [[it["peer"] for it in results], [it["generic"] for it in results], results]
        cells = [f"{100 * mean(it['top1'] for it in column):.2f}" for column in columns]
        cells += [f"{mean(it['log_loss'] for it in column):.3f}" for column in columns]
        print(f"| {row} | {sum(it['positions'] for it in results):,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
