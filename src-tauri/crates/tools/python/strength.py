#!/usr/bin/env python3
"""Plays built-in opponents against Stockfish at a fixed UCI_Elo, and prints their score and rating.

  strength.py ELO SECONDS GAMES PGN OPPONENT...

Stockfish has SECONDS a move. The opponents take turns, two games each. Games are added to the file PGN.
"""

import sys
from pathlib import Path

import chess
import chess.pgn
from chess.engine import Limit

import referee
from binaries import CLI


def main(elo: int, seconds: float, games: int, file: Path, opponents: list[str]) -> None:
    def play(number: int) -> chess.pgn.Game:
        name = opponents[number // 2 % len(opponents)]
        with referee.start(CLI, "uci", "--opponent", name, "--seed", number) as ours:
            return referee.play(referee.Side(name, ours, Limit(nodes=1)), theirs, chess.Board(), number)

    with referee.start(referee.STOCKFISH) as stockfish:
        stockfish.configure({"UCI_LimitStrength": True, "UCI_Elo": elo})
        theirs = referee.Side(f"Stockfish {elo}", stockfish, Limit(time=seconds))
        referee.match(games, file, play, elo)


if __name__ == "__main__":
    if len(sys.argv) < 6:
        sys.exit(__doc__)
    main(int(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]), Path(sys.argv[4]), sys.argv[5:])
