#!/usr/bin/env python3
"""Compares our Maia-1 with the same networks under PyTorch, move by move.

  prior_agreement.py GAMES MAIA PEER

GAMES is a PGN file, MAIA a folder of Maia-1 files, and PEER a folder with a scorer that runs
Maia-1 under PyTorch (maia1.py, pgntext.py and yardstick.py), which is not in this repository.
"""

import json
import subprocess
import sys
from pathlib import Path

import torch

from binaries import TOOLS

TOLERANCE = 1e-3
GAMES_A_NETWORK = 3


def main(file: Path, folder: Path, peer: Path) -> None:
    sys.path.insert(0, str(peer))
    import maia1
    import pgntext
    import yardstick

    games = list(pgntext.games(pgntext.read(file)))
    worst, count = 0.0, 0
    for index, rating in enumerate(range(1100, 2000, 100)):
        some = games[index * GAMES_A_NETWORK :][:GAMES_A_NETWORK]
        text = "".join(pgntext.write(*game) for game in some)
        ours = subprocess.run(
            [TOOLS, "prior-policy", folder, str(rating)], input=text, text=True, check=True, stdout=subprocess.PIPE
        )
        network = maia1.Maia(folder / f"maia-{rating}.pb.gz")
        lines = map(json.loads, ours.stdout.splitlines())
        for line, (_, _, board, history, _, _) in zip(lines, yardstick.positions(some, None, 0), strict=True):
            moves = list(board.legal_moves)
            logits = network.logits(torch.from_numpy(maia1.planes(board, history)[None]).float())[0]
            theirs = logits[[maia1.move_index(board, move) for move in moves]].log_softmax(0).tolist()
            worst = max(
                worst, *(abs(line[move.uci()] - log_prob) for move, log_prob in zip(moves, theirs, strict=True))
            )
            count += 1
    print(f"{count} positions: log-probabilities differ by at most {worst:.1e}")
    sys.exit(worst > TOLERANCE)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
