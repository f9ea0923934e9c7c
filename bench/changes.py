#!/usr/bin/env python3
"""Time `check --since` and the move of one page beside a plain `check`, in a git checkout.

The move is really made, and undone before the next turn. Its backups stay in the checkout.
"""

import argparse
import statistics
import sys
from pathlib import Path

from compare import measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("page", help="the page to move, from the folder")
    parser.add_argument("--bin", type=Path, default=Path("target/release/canonry"))
    parser.add_argument("--since", default="HEAD~1", metavar="REV")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()

    program = str(options.bin.resolve())
    commands = {
        "check": ["check", "--format", "concise"],
        "check --since": ["check", "--format", "concise", "--since", options.since],
        "mv": ["mv", options.page, f"{Path(options.page).parent}/moved/"],
        "undo": ["undo"],
    }
    walls: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(options.runs):
        for name, arguments in commands.items():
            run = measure([program, *arguments], options.folder)
            if run.status not in (0, 1):
                sys.exit(f"`canonry {name}` exited with {run.status}")
            walls[name].append(run.wall)

    plain = statistics.median(walls["check"])
    print("| Command | Wall s | Times a plain run |\n| --- | --- | --- |")
    for name, times in walls.items():
        print(f"| {name} | {statistics.median(times):.2f} | {statistics.median(times) / plain:.1f} |")


if __name__ == "__main__":
    main()
