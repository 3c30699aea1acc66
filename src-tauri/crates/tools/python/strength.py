#!/usr/bin/env python3
"""Plays built-in opponents against Stockfish at a fixed UCI_Elo, and prints their score and rating.

  strength.py ELO GAMES PGN OPPONENT...

The opponents take turns, two games each. Games are added to the file PGN, and
those already in it count, so a run can be stopped and taken up again.
"""

import math
import shutil
import sys
from pathlib import Path
from statistics import mean, stdev

import chess
import chess.engine
import chess.pgn

from binaries import CLI

STOCKFISH_SECONDS = 0.5
# A game is over once Stockfish's own score has stayed past a limit for so many of its moves.
DECIDED, DECIDED_MOVES = 700, 3
LEVEL, LEVEL_MOVES, LEVEL_FROM_MOVE = 15, 8, 40


def adjudicate(board: chess.Board, scores: list[int]) -> str | None:
    """`scores` are for White."""
    if board.is_game_over(claim_draw=True):
        return board.result(claim_draw=True)
    for sign, result in ((1, "1-0"), (-1, "0-1")):
        if len(scores) >= DECIDED_MOVES and all(sign * score >= DECIDED for score in scores[-DECIDED_MOVES:]):
            return result
    if board.fullmove_number >= LEVEL_FROM_MOVE and all(abs(score) <= LEVEL for score in scores[-LEVEL_MOVES:]):
        return "1/2-1/2"
    return None


def push(board: chess.Board, move: chess.Move | None) -> None:
    if move is None:
        sys.exit(f"an engine gave no move in {board.fen()}")
    board.push(move)


def play(opponent: str, number: int, elo: int) -> chess.pgn.Game:
    our_side = number % 2 == 0
    board = chess.Board()
    scores: list[int] = []
    open_engine = chess.engine.SimpleEngine.popen_uci
    with (
        open_engine([str(CLI), "uci", "--opponent", opponent, "--seed", str(number)], timeout=60) as ours,
        open_engine(shutil.which("stockfish") or "/usr/games/stockfish", timeout=60) as stockfish,
    ):
        stockfish.configure({"UCI_LimitStrength": True, "UCI_Elo": elo})
        while not (result := adjudicate(board, scores)):
            if board.turn == our_side:
                push(board, ours.play(board, chess.engine.Limit(nodes=1)).move)
                continue
            with stockfish.analysis(board, chess.engine.Limit(time=STOCKFISH_SECONDS)) as search:
                push(board, search.wait().move)
                scores.append(search.multipv[0]["score"].white().score(mate_score=10_000))
    game = chess.pgn.Game.from_board(board)
    names = [opponent, f"Stockfish {elo}"]
    game.headers.update(zip(("White", "Black"), names if our_side else names[::-1], strict=True), Result=result)
    return game


def points(file: Path) -> list[float]:
    if not file.exists():
        return []
    with file.open() as text:
        results = [headers["Result"] for headers in iter(lambda: chess.pgn.read_headers(text), None)]
    for_white = [{"1-0": 1.0, "0-1": 0.0}.get(result, 0.5) for result in results]
    return [point if number % 2 == 0 else 1 - point for number, point in enumerate(for_white)]


def main(elo: int, games: int, file: Path, opponents: list[str]) -> None:
    for number in range(len(points(file)), games):
        game = play(opponents[number // 2 % len(opponents)], number, elo)
        with file.open("a") as text:
            print(game, end="\n\n", file=text)
    scored = points(file)
    share, margin = mean(scored), 1.96 * stdev(scored) / math.sqrt(len(scored))

    def rating(share: float) -> int:
        return round(elo - 400 * math.log10(1 / min(max(share, 0.001), 0.999) - 1))

    print(f"+{scored.count(1)} ={scored.count(0.5)} -{scored.count(0)}, {100 * share:.1f}%")
    print(f"rating {rating(share)}, 95% interval {rating(share - margin)} to {rating(share + margin)}")


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    main(int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]), sys.argv[4:])
