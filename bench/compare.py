#!/usr/bin/env python3
"""Time Canonry beside single-purpose peers on one folder of Markdown, and print the ratios.

The tools take turns, so that a busy moment on the machine falls on all of them alike.
A peer that is not on PATH is left out. lychee runs offline. With --built, the folder is a site's
project: Canonry does its whole audit with that build, and the peers check the build's HTML.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

CONTENT = ["content", "--content-path", ".", "--lang", "en", "--format", "concise"]
PEERS = {
    "lychee": ["lychee", "--offline", "--include-fragments", "--no-progress", "--extensions", "md", "."],
    "typos": ["typos", "--format", "brief", "."],
    "rumdl": ["rumdl", "check", "--no-cache", "."],
    "rg": ["rg", "-c", "--type", "md", r"\]\(", "."],
}


def built_peers(built: str) -> dict[str, list[str]]:
    lychee = ["lychee", "--offline", "--include-fragments", "--no-progress", "--root-dir", built]
    return {
        "lychee": [*lychee, "--index-files", "index.html", "--extensions", "html", "--no-ignore", built],
        "hyperlink": ["hyperlink", "--check-anchors", built],
    }


@dataclass
class Run:
    wall: float
    cpu: float
    mebibytes: float
    status: int


def measure(command: list[str], folder: Path) -> Run:
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(command, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    unit = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit, child.returncode)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--bin", type=Path, default=Path("target/release/canonry"))
    parser.add_argument("--runs", type=int, default=5, help="after one that warms the file cache")
    parser.add_argument("--peers", nargs="*", choices=[*PEERS, "hyperlink"], default=[*PEERS, "hyperlink"])
    parser.add_argument("--built", type=Path, metavar="DIR", help="a build of the site in the folder")
    options = parser.parse_args()

    arguments, peers = CONTENT, PEERS
    if options.built:
        built = str(options.built.resolve())
        arguments, peers = ["content", "--built", built, "--format", "concise"], built_peers(built)
    commands = {"canonry": [str(options.bin.resolve()), *arguments]}
    commands |= {name: command for name, command in peers.items() if name in options.peers and shutil.which(name)}
    if measure(commands["canonry"], options.folder).status not in (0, 1):
        sys.exit("canonry did not audit that folder")
    rounds = [{name: measure(command, options.folder) for name, command in commands.items()} for _ in range(options.runs)]

    walls = {name: statistics.median(each[name].wall for each in rounds) for name in commands}
    print("| Tool | Wall s | CPU s | Peak MiB | Canonry's share of that time |\n| --- | --- | --- | --- | --- |")
    for name, wall in walls.items():
        cpu = statistics.median(each[name].cpu for each in rounds)
        memory = max(each[name].mebibytes for each in rounds)
        print(f"| {name} | {wall:.2f} | {cpu:.2f} | {memory:.0f} | {walls['canonry'] / wall:.2f} |")
    return 0


if __name__ == "__main__":
    sys.exit(main())
