#!/usr/bin/env python3
"""Plays the built-in engine against Stockfish or another build, and gives both speeds and how soon ours stops.

  engine_match.py OPENINGS GAMES PGN OUR_MS THEIR_MS [COPYCHESS]

Each opening is the first five moves of a game in the PGN file OPENINGS, and is played with both
colours. Games are added to the file PGN. COPYCHESS is another build, to play in Stockfish's place.
"""

import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chess
import chess.engine
import chess.pgn
from chess.engine import Limit

import referee
from binaries import CLI

OPENING_PLIES = 10
ANALYST = ("uci", "--opponent", "analyst")


def openings(file: Path) -> Iterator[chess.Board]:
    """No two are the same."""
    seen = set()
    with file.open(encoding="latin-1") as text:
        for game in iter(lambda: chess.pgn.read_game(text), None):
            board = game.board()
            for move in islice(game.mainline_moves(), OPENING_PLIES):
                board.push(move)
            if board.epd() not in seen:
                seen.add(board.epd())
                yield board


def seconds_to_stop(engine: chess.engine.SimpleEngine, board: chess.Board) -> float:
    with engine.analysis(board) as search:
        time.sleep(0.1)
        asked = time.perf_counter()
        search.stop()
        search.wait()
        return time.perf_counter() - asked


def main(file: Path, games: int, output: Path, milliseconds: list[int], other: str | None) -> None:
    boards = list(islice(openings(file), (games + 1) // 2))
    their_command = (other, *ANALYST) if other else (referee.STOCKFISH,)
    with referee.start(CLI, *ANALYST) as ours, referee.start(*their_command) as theirs:
        first, second = (
            referee.Side(engine.id["name"], engine, Limit(time=time / 1000))
            for engine, time in zip((ours, theirs), milliseconds, strict=True)
        )
        referee.match(games, output, lambda number: referee.play(first, second, boards[number // 2].copy(), number))
        for side in (first, second):
            print(f"{side.name}: {side.nodes / max(side.seconds, 1e-9):,.0f} nodes a second")
        slowest = max(seconds_to_stop(ours, board) for board in boards[:20])
        print(f"stop is answered within {1000 * slowest:.1f} ms")


if __name__ == "__main__":
    if len(sys.argv) not in (6, 7):
        sys.exit(__doc__)
    _, opening_file, count, pgn, our_time, their_time, *rest = sys.argv
    main(Path(opening_file), int(count), Path(pgn), [int(our_time), int(their_time)], rest[0] if rest else None)
