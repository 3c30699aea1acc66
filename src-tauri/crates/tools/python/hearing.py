#!/usr/bin/env python3
"""Measures `copychess hear` on synthetic speech with noise 20 dB down. It needs numpy and piper-tts.

  hearing.py record GAMES VOICE FOLDER MOVES   says so many moves of a PGN file with a Piper voice
  hearing.py score MODEL FOLDER...             hears them with the speech model in the folder MODEL

The moves' files are said as letters, as alpha to hotel and as Anna to Hector, in turn. For every five
moves there is also an illegal one, a file or a rank away from a real move, and for every ten a remark,
and a command or a question.
"""

import json
import random
import statistics
import subprocess
import sys
import time
import wave
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn
import numpy
from piper import PiperVoice

from binaries import CLI

WAYS = {
    # The voices read a lone "a" as the article.
    "letters": ["eigh", "B", "C", "D", "E", "F", "G", "H"],
    "alpha": ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"],
    "anna": ["Anna", "Bella", "Cesar", "David", "Eva", "Felix", "Gustav", "Hector"],
}
OPENERS = ["", "Hmm, ", "Well, ", "Sorry, ", "Oh, "]
REMARKS = [
    "let me think",
    "is there any coffee left",
    "I will be there before eight",
    "good night",
    "that was a bad idea",
    "see you at five",
    "can you take the dog out",
    "the king is in trouble",
    "we need four eggs",
    "one moment please",
    "what a game",
    "turn the light off",
]
COMMANDS = ["yes", "no", "repeat", "read the moves", "clock", "take back", "offer a draw", "resign"]
QUESTIONS = ["where are my knights", "where is their queen", "what is on e5"]
NOISE = 10 ** (-20 / 20)


def in_words(san: str, files: list[str], chance: random.Random) -> str:
    if san.startswith("O-O"):
        return "castle queenside" if san.startswith("O-O-O") else "castle kingside"
    words = []
    for letter in san:
        if letter in chess.FILE_NAMES:
            words.append(files[chess.FILE_NAMES.index(letter)])
        elif letter.isupper():
            words.append(chess.piece_name(chess.Piece.from_symbol(letter).piece_type))
        elif letter != "=":
            words.append({"x": "takes", "+": "check", "#": "checkmate"}.get(letter, letter))
    if san[0].isupper() and "x" not in san and chance.random() < 0.5:
        words.insert(len(san.rstrip("+#")) - 2, "to")
    return " ".join(words)


def illegal_neighbour(board: chess.Board, move: chess.Move, chance: random.Random) -> str | None:
    piece = board.piece_type_at(move.from_square)
    near = [square for square in chess.SQUARES[8:56] if chess.square_manhattan_distance(square, move.to_square) == 1]
    reached = {legal.to_square for legal in board.legal_moves if board.piece_type_at(legal.from_square) == piece}
    squares = [square for square in near if square not in reached]
    letter = chess.piece_symbol(piece).upper() if piece and piece != chess.PAWN else ""
    return letter + chess.square_name(chance.choice(squares)) if squares else None


def cases(games: str, chance: random.Random) -> Iterator[dict[str, str]]:
    """One move of each game."""
    with open(games, encoding="utf-8") as file:
        for index, game in enumerate(iter(lambda: chess.pgn.read_game(file), None)):
            node = chance.choice(list(game.mainline()))
            board, (way, files) = node.parent.board(), list(WAYS.items())[index % 3]
            fen = board.fen()
            yield {"kind": way, "fen": fen, "move": node.uci(), "said": in_words(node.san(), files, chance)}
            if index % 5 == 0 and (illegal := illegal_neighbour(board, node.move, chance)):
                yield {"kind": "illegal", "fen": fen, "said": in_words(illegal, files, chance)}
            if index % 10 == 0:
                yield {"kind": "remark", "fen": fen, "said": chance.choice(OPENERS) + chance.choice(REMARKS)}
                yield {"kind": "command", "fen": fen, "said": chance.choice(COMMANDS + QUESTIONS)}


def record(games: str, voice_file: str, folder: Path, moves: int) -> None:
    voice, chance = PiperVoice.load(voice_file), random.Random(Path(voice_file).name)
    rate, noise = voice.config.sample_rate, numpy.random.default_rng(1)
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "cases.jsonl", "w") as listing:
        for number, case in enumerate(cases(games, chance)):
            if (moves := moves - ("move" in case)) < 0:
                break
            speech = numpy.concatenate([part.audio_float_array for part in voice.synthesize(case["said"] + ".")])
            sound = numpy.pad(speech, rate // 2)
            sound += noise.normal(0, NOISE * speech.std(), len(sound))
            with wave.open(str(folder / f"{number}.wav"), "wb") as file:
                file.setparams((1, 2, rate, 0, "NONE", ""))
                file.writeframes((sound * 20_000).astype("<i2").tobytes())
            print(json.dumps(case | {"file": f"{number}.wav"}), file=listing, flush=True)


def score(model: str, folders: list[str]) -> None:
    counts: dict[str, Counter[str]] = {}
    seconds = []
    for folder in map(Path, folders):
        for case in map(json.loads, (folder / "cases.jsonl").read_text().splitlines()):
            started = time.monotonic()
            command = [CLI, "hear", folder / case["file"], "--fen", case["fen"], "--speech-model", model, "--json"]
            answer = json.loads(subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout)
            seconds.append(time.monotonic() - started)
            if answer["move"]:
                outcome = "right" if answer["move"] == case.get("move") else "another move"
            else:
                outcome = "right" if case["kind"] == "command" and answer["heard"] == case["said"] else answer["kind"]
            for group in ["moves", case["kind"], folder.name] if "move" in case else [case["kind"]]:
                counts.setdefault(group, Counter())[outcome + ", asking" * answer["confirm"]] += 1
    for group, outcomes in counts.items():
        shares = (f"{outcome} {count / outcomes.total():.1%}" for outcome, count in outcomes.most_common())
        print(f"{group} ({outcomes.total()}): {'; '.join(shares)}")
    print(f"With loading the model: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["record", games, voice, folder, moves]:
            record(games, voice, Path(folder), int(moves))
        case ["score", model, *folders] if folders:
            score(model, folders)
        case _:
            sys.exit(__doc__)
