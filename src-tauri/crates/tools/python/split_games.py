#!/usr/bin/env python3
"""Splits the game collection into what trains the base network and what measures it.

  split_games.py DATA OUT

DATA holds population/, players/, masters/ and tournaments/ (see docs/contributing/methods.md). OUT gets

  long/, final/     the mixes that train the base, in turn, with scarce games repeated
  broad/, recent/   the mixes that the other parts are fitted on
  crowd/            the games of the crowd book; these five are free of every game below
  validation.pgn    recent online games for choosing settings
  tournaments.pgn   over-the-board games, likewise
  report/, tuning/  for each player NAME.test.pgn (the last 100 games; 30 over the board) and
                    NAME.N.pgn (the N games before those; "all" for every one)
"""

import random
import re
import sys
from itertools import cycle, islice
from pathlib import Path

import zstandard

REPORT_PLAYERS = [f"player{n:02}" for n in (24, 26, 27, 29, 32, 34, 35, 36, 37, 43, 8, 10, 16, 21)]
TUNING_PLAYERS = [f"player{n:02}" for n in (15, 23, 30, 31, 39)]
REPORT_MASTERS = ["Fischer", "Carlsen", "Tal", "Karpov"]
TUNING_MASTERS = ["Kasparov", "Spassky"]
TEST_GAMES = 100
TOURNAMENT_TEST_GAMES = 30
# Tournament players who are kept for choosing settings: how many, and the games that each must have.
TUNING_TOURNAMENT_PLAYERS = 20
TUNING_TOURNAMENT_GAMES = range(80, 121)
VALIDATION_GAMES = 600
SHARDS = 32

# The share of each source's games in each mix. Above 1, they are repeated.
MIXES: dict[str, dict[str, float]] = {
    "broad": {"2018-2026": 1, "players": 1, "undated": 1, "tournaments": 1, "masters": 1, "2013-2017": 1},
    "recent": {"2018-2026": 1, "players": 0.7, "undated": 0.4, "tournaments": 0.6, "masters": 0.15, "2013-2017": 0.08},
    "long": {
        "2018-2026": 2.6,
        "players": 1,
        "undated": 1,
        "tournaments": 0.6,
        "masters": 0.1,
        "2013-2017": 0.3,
        "older": 0.65,
    },
    "final": {"2018-2026": 1, "players": 0.5, "undated": 0.3, "tournaments": 0.5},
    "crowd": {"2018-2026": 1, "undated": 1, "tournaments": 1, "2013-2017": 1, "older": 1},
}
SOURCES = {
    "2018-2026": "population/train-2018-2026.pgn.zst",
    "players": "players/*.pgn.zst",
    "undated": "population/train-undated.pgn.zst",
    "tournaments": "tournaments/train.pgn.zst",
    "masters": "masters/*.pgn.zst",
    "2013-2017": "population/train-2013-2017.pgn.zst",
    "older": "tournaments/older/*.pgn.zst",
}

NOT_MOVES = re.compile(r'^\[\w+ ".*"\]\s*$|\{[^}]*\}|\d+\.+|1-0|0-1|1/2-1/2|[+#!?*]', re.M)


def read(path: Path) -> list[str]:
    with zstandard.open(path, "rb") as file:
        text = file.read().decode("latin-1").replace("\r", "")
    return [game.strip() + "\n\n" for game in re.split(r"\n(?=\[Event )", text) if game.strip()]


def write(path: Path, games: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(games), encoding="latin-1")


def moves(game: str) -> str:
    return "".join(NOT_MOVES.sub("", game).split())


def tag(game: str, name: str) -> str:
    found = re.search(rf'^\[{name} "(.*)"\]', game, re.M)
    return found[1] if found else ""


def is_blitz_or_rapid(game: str) -> bool:
    control = re.fullmatch(r"(\d+)\+(\d+)", tag(game, "TimeControl"))
    return control is not None and 180 <= int(control[1]) + 40 * int(control[2]) < 1500


def split_player(folder: Path, name: str, games: list[str], tested: int = TEST_GAMES) -> None:
    earlier = games[:-tested]
    write(folder / f"{name}.test.pgn", games[-tested:])
    write(folder / f"{name}.all.pgn", earlier)
    for count in (10, 20, 50, 500, 5000):
        write(folder / f"{name}.{count}.pgn", earlier[-count:])


def hold_out_tournaments(data: Path, out: Path) -> list[str]:
    held = read(data / "tournaments/test.pgn.zst")
    for file in sorted(data.glob("tournaments/otb*.pgn.zst")):
        games = read(file)
        split_player(out / "report", file.name.split(".")[0], games, TOURNAMENT_TEST_GAMES)
        held += games
    by_player: dict[str, list[str]] = {}
    for game in read(data / "tournaments/train.pgn.zst"):
        for side in ("White", "Black"):
            by_player.setdefault(tag(game, side), []).append(game)
    regulars = sorted(name for name, games in by_player.items() if len(games) in TUNING_TOURNAMENT_GAMES)
    for name in random.Random(1).sample(regulars, TUNING_TOURNAMENT_PLAYERS):
        games = sorted(by_player[name], key=lambda game: tag(game, "Date"))
        split_player(out / "tuning", name, games, TOURNAMENT_TEST_GAMES)
        held += games
    return held


def hold_out(data: Path, out: Path) -> set[str]:
    """Writes the players' splits; returns the moves of all games that training must not see."""
    held = read(data / "population/test.pgn.zst") + read(data / "population/test-levels.pgn.zst")
    held += hold_out_tournaments(data, out)
    for folder, players, masters in (
        ("report", REPORT_PLAYERS, REPORT_MASTERS),
        ("tuning", TUNING_PLAYERS, TUNING_MASTERS),
    ):
        for name in players:
            games = read(data / f"players/{name}.pgn.zst")
            split_player(out / folder, name, games)
            held += games
        for name in masters:
            games = read(data / f"masters/{name}.pgn.zst")
            by_date = sorted(games, key=lambda game: tag(game, "Date").replace("?", "0"))
            newest = {moves(game) for game in by_date[-TEST_GAMES:]}
            earlier = [game for game in by_date if moves(game) not in newest]
            split_player(out / folder, name, earlier + by_date[-TEST_GAMES:])
            held += by_date[-TEST_GAMES:] + games[-TEST_GAMES:]
    return {moves(game) for game in held}


def main(data: Path, out: Path) -> None:
    rng = random.Random(1)
    taken = hold_out(data, out)
    mixes: dict[str, list[str]] = {name: [] for name in MIXES}
    # Their games of earlier years are in no file of theirs, so they are known by name.
    held_players = {file.name.split(".")[0] for file in out.glob("*/otb*.test.pgn")}
    for source, pattern in SOURCES.items():
        games = []
        for game in (game for file in sorted(data.glob(pattern)) for game in read(file)):
            if (key := moves(game)) not in taken and held_players.isdisjoint((tag(game, "White"), tag(game, "Black"))):
                taken.add(key)
                games.append(game)
        rng.shuffle(games)
        if source == "2018-2026":
            validation = [game for game in games if is_blitz_or_rapid(game)][:VALIDATION_GAMES]
            write(out / "validation.pgn", validation)
            chosen = set(validation)
            games = [game for game in games if game not in chosen]
        if source == "tournaments":
            write(out / "tournaments.pgn", games[:VALIDATION_GAMES])
            games = games[VALIDATION_GAMES:]
        # The mixes of a pair take from opposite ends, so that together they cover the most.
        for (name, shares), order in zip(MIXES.items(), cycle([games, games[::-1]])):
            mixes[name] += islice(cycle(order), round(len(games) * shares.get(source, 0)))
        print(f"{source}: {len(games)} games", file=sys.stderr)
    for name, games in mixes.items():
        rng.shuffle(games)
        for shard in range(SHARDS):
            write(out / name / f"{shard:02}.pgn", games[shard::SHARDS])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
