#!/usr/bin/env python3
"""Times adding reference games, beside `pgn-extract -s -r` only reading them, and then their use.

The collection's tournament games get invented names, with namesakes, short spellings and FIDE ids.
Each further copy of them has other players. FOLDER keeps the PGN and the app's data.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

from binaries import CLI, TOOLS
from import_speed import measure
from split_games import read

SYLLABLES = [c + v + end for c in "bcdfghjklmnprstvwz" for v in "aeiou" for end in ("", "n", "r", "l", "sh")]
ENDINGS = ["", "ov", "son", "ski", "ez", "mann", "ic", "yan"]
PLAYER = re.compile(r'\[(White|Black) "(.*)"\]')


def word(rank: int, endings: list[str]) -> str:
    lot = random.Random(rank)
    return ("".join(lot.choices(SYLLABLES, k=2)) + lot.choice(endings)).capitalize()


@cache
def person(alias: str, copy: int) -> tuple[str, str, int]:
    """A few names are very common, and most are rare."""
    lot = random.Random(f"{alias} {copy}")
    surname, given = int(50 * 20_000 ** lot.random()), int(5 * 1000 ** lot.random())
    return word(surname, ENDINGS), word(-given, [""]), lot.randrange(1, 99_000_000)


def renamed(game: str, copy: int, number: int) -> str:
    def tags(found: re.Match[str]) -> str:
        side, (surname, given, fide_id) = found[1], person(found[2], copy)
        name = f"{surname},{given[0]}" if number % 3 == 0 else f"{surname}, {given}"
        return f'[{side} "{name}"]' + (f'\n[{side}FideId "{fide_id}"]' if number % 6 != 1 else "")

    return PLAYER.sub(tags, game).replace("Classical tournament game", f"Open {copy}-{number // 300}")


def timed(command: list[str | Path]) -> tuple[float, float]:
    start = time.perf_counter()
    _, memory = measure(command)
    return time.perf_counter() - start, memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--copies", type=int, default=1)
    args = parser.parse_args()
    files = [args.folder / f"copy-{copy}.pgn" for copy in range(args.copies)]
    sources = [*sorted(args.data.glob("tournaments/older/*.zst")), args.data / "tournaments/train.pgn.zst"]
    args.folder.mkdir(exist_ok=True)
    missing = [(copy, file) for copy, file in enumerate(files) if not file.exists()]
    for copy, file in missing:
        with file.open("w", encoding="latin-1") as output:
            for source in sources:
                output.writelines(renamed(game, copy, n) for n, game in enumerate(read(source)))
    if missing:
        # A child's peak memory is at least that of the process which starts it.
        os.execv(sys.executable, sys.orig_argv)

    data = args.folder / "data"
    shutil.rmtree(data, ignore_errors=True)
    os.environ["COPYCHESS_DATA_DIR"] = str(data)
    seconds, memory = timed([CLI, "reference", "add", files[0]])
    peer, _ = timed([shutil.which("pgn-extract") or "/usr/games/pgn-extract", "-s", "-r", files[0]])
    print(f"adding: {seconds:.1f} s, {seconds / peer:.2f} of pgn-extract's {peer:.1f} s; {memory:.0f} MiB", flush=True)
    subprocess.run([TOOLS, "reference", data], check=True)
    if files[1:]:
        seconds, memory = timed([CLI, "reference", "add", *files[1:]])
        print(f"adding the other copies: {seconds:.1f} s; {memory:.0f} MiB", flush=True)
        subprocess.run([TOOLS, "reference", data], check=True)


if __name__ == "__main__":
    main()
