#!/usr/bin/env python3
"""Scores CopyChess and Maia-1 on the same positions, and prints the tables of docs/figures.md.

  likeness.py DATA SPLIT PEER [population] [players] [masters] [few] [owners]

DATA is the game collection, SPLIT the output of split_games.py, and PEER a
folder with yardstick.py, which runs Maia-1 under PyTorch and does all scoring
but that of `few` and `owners`. Maia-1's scores and the trained models are kept in SPLIT.
"""

import hashlib
import json
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from binaries import CLI
from split_games import REPORT_MASTERS, REPORT_PLAYERS

LICHESS_PLAYERS, CHESS_COM_PLAYERS = REPORT_PLAYERS[:10], REPORT_PLAYERS[10:]

Scores = dict[str, float]
# As the peer's `pgntext` reads one: its tags, and each move with its comment.
Game = tuple[dict[str, str], list[tuple[str, str]]]


def copychess(*args: object) -> str:
    return subprocess.run([CLI, *map(str, args)], check=True, capture_output=True, text=True).stdout


class Bench:
    def __init__(self, data: Path, split: Path, peer: Path) -> None:
        sys.path.insert(0, str(peer))
        import pgntext
        import yardstick

        self.data, self.split, self.pgntext, self.yardstick = data, split, pgntext, yardstick
        self.results = split / f"results-{hashlib.sha256(CLI.read_bytes()).hexdigest()[:8]}"
        self.results.mkdir(exist_ok=True)

    def games(self, path: Path) -> list[Game]:
        return list(self.pgntext.games(self.pgntext.read(path)))

    def prior_flags(self, prior: bool) -> list[str]:
        return ["--maia", str(self.data / "maia1")] if prior else []

    def model(self, name: str, spelling: str, size: str, prior: bool) -> Path:
        path = self.results / f"{name}.{size}.{prior}.model"
        if not path.exists():
            games = self.split / f"report/{name}.{size}.pgn"
            copychess("train", games, "--player", spelling, "-o", path, *self.prior_flags(prior))
        return path

    def maia(self, test: Path, player: str | None, from_ply: int) -> Scores:
        return kept(
            self.split / f"maia.{test.name}.json",
            lambda: self.yardstick.score_maia(self.games(test), player, from_ply, self.data / "maia1"),
        )

    def ours(self, test: Path, player: str | None, from_ply: int, model: Path | None, prior: bool) -> Scores:
        flags = self.prior_flags(prior) + (["--model", str(model)] if model else [])
        command = shlex.join([str(CLI), "predict", *flags])
        name = model.name if model else f"{test.name}.{prior}"
        return kept(
            self.results / f"{name}.json",
            lambda: self.yardstick.score_product(self.games(test), player, from_ply, command),
        )

    def person(self, name: str, size: str, from_ply: int) -> list[Scores]:
        """Maia-1's scores, then ours without and with the prior."""
        test = self.split / f"report/{name}.test.pgn"
        spelling = json.loads(copychess("games", test, "--json"))["players"][0]["name"]
        ours = [self.ours(test, spelling, from_ply, self.model(name, spelling, size, p), p) for p in (False, True)]
        return [self.maia(test, spelling, from_ply), *ours]

    def population(self) -> None:
        test = self.data / "population/test.pgn.zst"
        ours = [self.ours(test, None, 10, None, prior) for prior in (False, True)]
        row("Population, from ply 10", [[self.maia(test, None, 10), *ours]])

    def players(self) -> None:
        for site, names in (("Lichess", LICHESS_PLAYERS), ("Chess.com", CHESS_COM_PLAYERS)):
            for size in ("500", "50", "20"):
                people = [self.person(name, size, 0) for name in names]
                row(f"{site} players, {size} games, all plies", people)
                if size == "500":
                    row(f"{site} players, {size} games, from ply 10", people, "top1_from_ply_10")

    def masters(self) -> None:
        people = [self.person(name, "500", 10) for name in REPORT_MASTERS]
        row("Four masters, 500 games, from ply 10", people)
        for name, person in zip(REPORT_MASTERS, people, strict=True):
            row(name, [person])

    def score(self, name: str, *flags: object) -> Scores:
        test = self.split / f"report/{name}.test.pgn"
        scores: Scores = json.loads(copychess("score", test, "--player", name, "--json", *flags))
        return scores

    def few(self) -> None:
        """Whether 20 games are better than none, for each player."""
        for name in REPORT_PLAYERS:
            base, own = self.score(name), self.score(name, "--model", self.model(name, name, "20", False))
            gains = 100 * (own["top1"] - base["top1"]), own["log_loss"] - base["log_loss"]
            print(f"{name}: 20 games change top-1 by {gains[0]:+.2f}, log-loss by {gains[1]:+.3f}", flush=True)

    def owners(self) -> None:
        """Whether each player's games are fitted best by their own model."""
        models = {name: self.model(name, name, "500", False) for name in LICHESS_PLAYERS}
        for name in LICHESS_PLAYERS:
            losses = {
                owner: self.score(name, "--from-ply", 10, "--model", model)["log_loss"]
                for owner, model in models.items()
            }
            own = losses.pop(name)
            print(f"{name}: own model {own:.3f}, best other {min(losses.values()):.3f}", flush=True)


def kept(path: Path, measure: Callable[[], Scores]) -> Scores:
    if not path.exists():
        path.write_text(json.dumps(measure()))
    scores: Scores = json.loads(path.read_text())
    return scores


def row(work: str, people: list[list[Scores]], measure: str = "top1") -> None:
    """Each person counts equally."""
    columns = list(zip(*people, strict=True))
    cells = [f"{100 * mean(s[measure] for s in column):.2f}" for column in columns]
    cells += [f"{mean(s['log_loss'] for s in column):.3f}" if measure == "top1" else "" for column in columns]
    print(f"| {work} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    bench = Bench(*map(Path, sys.argv[1:4]))
    print("| Work | Maia-1 | Ours | With prior | Log-loss: Maia-1 | Ours | With prior |")
    for part in sys.argv[4:] or ["population", "players", "masters", "few", "owners"]:
        getattr(bench, part)()
