#!/usr/bin/env python3
"""Checks what the reports say, without any of their code.

  claims.py reasons GAMES     each reason in the reviews of a PGN file, against the board
  claims.py material GAMES    whether those reasons name the material that Stockfish's lines lose, and no other
  claims.py drills GAMES...   each drill's better move, by Stockfish; a file is named after its player
  claims.py scouting MODEL... each habitual error and trap, likewise

It prints each claim that fails, and then the count of those that hold.
"""

import json
import math
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import chess
import chess.engine

from binaries import CLI
from reasons import faults, men, takes_back, value, worth
from referee import STOCKFISH, start

NODES = 300_000
MIN_GAIN = 5
REVIEWED_GAMES = 15
HORIZON = 12

Diagram = dict[str, Any]


def report(*args: object) -> Iterator[Any]:
    printed = subprocess.run([CLI, *map(str, args), "--json"], check=True, stdout=subprocess.PIPE, text=True).stdout
    return map(json.loads, printed.splitlines())


def check_reasons(games: str) -> None:
    counts: Counter[str] = Counter()
    for review in report("review", games):
        for move in review["moves"]:
            if error := move["error"]:
                claims = faults(chess.Board(error["fen"]), error["played"]["uci"], error["why"])
                for kind, fault in claims:
                    counts[kind] += 1
                    if fault:
                        print(f"{error['fen']} {error['played']['text']}: {error['why']} [{fault}]")
                counts["reasons"] += 1
                counts["true reasons"] += not any(fault for _, fault in claims)
    print(dict(counts))


def material_after(stockfish: chess.engine.SimpleEngine, board: chess.Board, move: str | None) -> int | None:
    """The mover's lead where Stockfish's line is last quiet within the horizon. None for a mate."""
    only = [board.parse_uci(move)] if move else None
    found = stockfish.analyse(board, chess.engine.Limit(nodes=NODES // 3), root_moves=only, game=object())
    end, lead = board.copy(), None
    line = found["pv"]
    for ply, step in enumerate(line[:HORIZON]):
        end.push(step)
        hangs = any(takes_back(end, at) > 0 for at in chess.scan_forward(end.occupied_co[not end.turn] & ~end.kings))
        if not (hangs or end.is_check() or any(map(end.is_capture, line[ply + 1 : ply + 2]))):
            pieces = end.piece_map().values()
            lead = sum(value(piece.piece_type) * (1 if piece.color == board.turn else -1) for piece in pieces)
    return None if found["score"].is_mate() else lead


def check_material(games: str) -> None:
    named, won = [], []
    errors = [move["error"] for review in report("review", games) for move in review["moves"] if move["error"]]
    with start(STOCKFISH) as stockfish:
        for error in errors:
            board, why = chess.Board(error["fen"]), error["why"]
            best, played = (material_after(stockfish, board, move) for move in (None, error["played"]["uci"]))
            if best is None or played is None:
                continue
            gains, _, price = "".join(re.findall(r"winning ((?:a|the|two|three) [^.]+)", why)).partition(" for ")
            is_named = bool(re.search(r"winning (a|the|two|three)|taking back|promoting|mate|[Ll]oses|wins", why))
            if best - played >= 2:
                named.append(is_named)
            claim = worth(men(gains)) - worth(men(price)) if "exchange" not in gains else 2
            if claim >= 2:
                won.append(best - played >= claim - 2 and best > played)
            if (best - played >= 2 and not is_named) or (claim >= 2 and not won[-1]):
                print(f"{error['fen']} {error['played']['text']}: {why} [Stockfish: {best - played}]")
    print(f"{sum(named)} of {len(named)} losses of material are named; {sum(won)} of {len(won)} claims hold")


def chances(stockfish: chess.engine.SimpleEngine, fen: str, move: str) -> float:
    """The mover's winning chances after the move, on Lichess's scale."""
    board = chess.Board(fen)
    found = stockfish.analyse(board, chess.engine.Limit(nodes=NODES), root_moves=[board.parse_uci(move)], game=move)
    centipawns = max(-1000, min(1000, found["score"].relative.score(mate_score=10_000)))
    return 100 / (1 + math.exp(-0.00368208 * centipawns))


def check_gains(diagrams: Iterable[Diagram]) -> None:
    gains = []
    with start(STOCKFISH) as stockfish:
        for diagram in diagrams:
            better, played = (chances(stockfish, diagram["fen"], diagram[move]["uci"]) for move in ("better", "played"))
            gains.append(better - played)
            if better - played < MIN_GAIN:
                print(f"{diagram['fen']} {diagram['played']['text']}: {diagram['why']} [gains {better - played:.1f}]")
    print(f"{sum(gain >= MIN_GAIN for gain in gains)} of {len(gains)} gain {MIN_GAIN}; the least is {min(gains):.1f}")


def drills(files: list[str]) -> Iterator[Diagram]:
    for file in files:
        for style in report("style", file, "--player", Path(file).name.split(".")[0], "--review", REVIEWED_GAMES):
            yield from (drill for lesson in style["workOn"] for drill in lesson["drills"])


def scouted(models: list[str]) -> Iterator[Diagram]:
    for model in models:
        for scouting in report("scout", "--model", model):
            yield from (
                found["diagram"] for side in scouting["sides"].values() for found in side["errors"] + side["traps"]
            )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["reasons", games]:
            check_reasons(games)
        case ["material", games]:
            check_material(games)
        case ["drills", *files] if files:
            check_gains(drills(files))
        case ["scouting", *models] if models:
            check_gains(scouted(models))
        case _:
            sys.exit(__doc__)
