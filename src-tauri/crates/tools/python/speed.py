#!/usr/bin/env python3
"""Times training, prediction and single moves, beside Maia-1 under PyTorch in the same run.

  speed.py DATA SPLIT PEER

The folders are as for likeness.py. Run it on an idle Linux machine, after
`make build tools`.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import chess
import numpy as np
import torch

from binaries import CLI, TOOLS
from likeness import Bench, Game

PLAYER = "player36"
PEER_POSITIONS = 4096
PEER_BATCH = 128


def timed(*args: object) -> tuple[float, int]:
    """The seconds and the peak megabytes of one command."""
    # A child's peak starts from its parent's, so GNU time, which is small, stands between.
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        command = ["time", "-f", "%M", "-o", peak.name, str(CLI), *map(str, args)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return time.perf_counter() - start, int(peak.read()) // 1000


def peer_rate(bench: Bench, games: list[Game]) -> float:
    """Positions a second for the network alone: its inputs are made beforehand."""
    import maia1

    positions = zip(range(PEER_POSITIONS), bench.yardstick.positions(games, None, 0), strict=False)
    planes = np.stack([maia1.planes(board, history) for _, (_, _, board, history, _, _) in positions])
    batches = torch.from_numpy(planes).float().split(PEER_BATCH)
    network = maia1.Maia(bench.data / "maia1/maia-1900.pb.gz")
    network.logits(batches[0])
    start = time.perf_counter()
    for batch in batches:
        network.logits(batch)
    return len(planes) / (time.perf_counter() - start)


def policy_times(bench: Bench, games: list[Game], model: Path) -> list[float]:
    """Milliseconds for one position's distribution."""
    command: list[str | Path] = [TOOLS, "policy-times", model, bench.data / "maia1"]
    text = "".join(bench.pgntext.write(*game) for game in games)
    printed = subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE).stdout
    return [float(line) for line in printed.split()]


def move_times(games: list[Game], *flags: object) -> list[float]:
    """Milliseconds from sending a position to `copychess uci` to reading its move."""
    times = []
    command = [str(CLI), "uci", *map(str, flags)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as engine:
        assert engine.stdin and engine.stdout
        for _, moves in games:
            board = chess.Board()
            for san, _ in moves:
                played = " ".join(move.uci() for move in board.move_stack)
                start = time.perf_counter()
                engine.stdin.write(f"position startpos moves {played}\ngo nodes 1\n")
                while not engine.stdout.readline().startswith("bestmove"):
                    pass
                times.append(1000 * (time.perf_counter() - start))
                board.push_san(san)
    return times[1:]


def main(bench: Bench) -> None:
    print(f"{os.cpu_count()} cores; PyTorch uses {torch.get_num_threads()} threads")
    test = bench.split / "validation.pgn"
    games = bench.games(test)
    positions = sum(len(moves) for _, moves in games)
    peer = peer_rate(bench, games)
    print(f"Maia-1 under PyTorch: {peer:.0f} positions/s")
    for prior in (False, True):
        label, flags = "with the prior" if prior else "without the prior", bench.prior_flags(prior)
        rate = positions / timed("predict", test, *flags)[0]
        print(f"predict {label}: {rate:.0f} positions/s, {rate / peer:.1f} times the peer")
        model = bench.results / "speed.model"
        for size in (5000, 500):
            file = bench.split / f"report/{PLAYER}.{size}.pgn"
            seconds, megabytes = timed("train", file, "--player", PLAYER, "-o", model, *flags)
            print(f"train on {size} games {label}: {seconds:.1f} s, {megabytes} MB", flush=True)
        for work, times in (
            ("one distribution", policy_times(bench, games[:5], model)),
            ("one move, with look-ahead,", move_times(games[:5], "--model", model, *flags)),
        ):
            slow = quantiles(times, n=100)[-1]
            print(f"{work} {label}: median {median(times):.2f} ms, 99th percentile {slow:.2f} ms", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(Bench(*map(Path, sys.argv[1:])))
