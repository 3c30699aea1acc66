"""Plays games between two UCI engines, and keeps their score."""

import math
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, stdev

import chess
import chess.engine
import chess.pgn

STOCKFISH = shutil.which("stockfish") or "/usr/games/stockfish"
# A game is over once the second side's own score has stayed past a limit for so many of its moves.
DECIDED, DECIDED_MOVES = 700, 3
LEVEL, LEVEL_MOVES, LEVEL_FROM_MOVE = 15, 8, 40


@dataclass
class Side:
    name: str
    engine: chess.engine.SimpleEngine
    limit: chess.engine.Limit
    nodes: int = 0
    seconds: float = 0

    def play(self, board: chess.Board, game: object) -> int:
        """Makes its move, and returns its score for White."""
        played = self.engine.play(board, self.limit, game=game, info=chess.engine.INFO_BASIC | chess.engine.INFO_SCORE)
        if not played.move:
            sys.exit(f"{self.name} gave no move in {board.fen()}")
        board.push(played.move)
        self.nodes += played.info.get("nodes", 0)
        self.seconds += played.info.get("time", 0)
        return played.info["score"].white().score(mate_score=10_000)


def start(*command: object) -> chess.engine.SimpleEngine:
    return chess.engine.SimpleEngine.popen_uci([str(word) for word in command], timeout=60)


def adjudicate(board: chess.Board, scores: list[int]) -> str | None:
    """`scores` are for White."""
    if board.is_game_over() or board.is_repetition() or board.is_fifty_moves():
        return board.result(claim_draw=True)
    for sign, result in ((1, "1-0"), (-1, "0-1")):
        if len(scores) >= DECIDED_MOVES and all(sign * score >= DECIDED for score in scores[-DECIDED_MOVES:]):
            return result
    if board.fullmove_number >= LEVEL_FROM_MOVE and all(abs(score) <= LEVEL for score in scores[-LEVEL_MOVES:]):
        return "1/2-1/2"
    return None


def play(first: Side, second: Side, board: chess.Board, number: int) -> chess.pgn.Game:
    """`first` has White in the games of even `number`."""
    first_color = number % 2 == 0
    scores: list[int] = []
    while not (result := adjudicate(board, scores)):
        if board.turn == first_color:
            first.play(board, number)
        else:
            scores.append(second.play(board, number))
    game = chess.pgn.Game.from_board(board)
    names = [first.name, second.name]
    game.headers.update(zip(("White", "Black"), names if first_color else names[::-1], strict=True), Result=result)
    return game


def points(file: Path) -> list[float]:
    """The first side's, in each game of the file."""
    if not file.exists():
        return []
    with file.open() as text:
        results = [headers["Result"] for headers in iter(lambda: chess.pgn.read_headers(text), None)]
    for_white = [{"1-0": 1.0, "0-1": 0.0}.get(result, 0.5) for result in results]
    return [point if number % 2 == 0 else 1 - point for number, point in enumerate(for_white)]


def match(games: int, file: Path, play_game: Callable[[int], chess.pgn.Game], rating: int = 0) -> None:
    """Games are added to `file`, and those already in it count, so a run can be taken up again."""
    for number in range(len(points(file)), games):
        game = play_game(number)
        with file.open("a") as text:
            print(game, end="\n\n", file=text)
    scored = points(file)
    share, margin = mean(scored), 1.96 * stdev(scored) / math.sqrt(len(scored))

    def elo(share: float) -> int:
        return round(rating - 400 * math.log10(1 / min(max(share, 0.001), 0.999) - 1))

    print(f"+{scored.count(1)} ={scored.count(0.5)} -{scored.count(0)}, {100 * share:.1f}%")
    print(f"Elo {elo(share)}, 95% interval {elo(share - margin)} to {elo(share + margin)}")
