#!/usr/bin/env python3
"""Run the `canonry` on PATH over generated projects, for a profile-guided build to learn from.

`maturin build --release --pgo` calls this between its two builds.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

BENCH = Path(__file__).resolve().parent
# The arguments of generate.py, and the commands to run on what it makes.
PROJECTS = [
    (["site", "2000"], [["content"], ["check", "--format", "json"]]),
    (["site", "2000", "--hugo"], [["content"], ["content", "--format", "concise"]]),
    (["vault", "2000"], [["world"], ["check"]]),
    (["design", "300"], [["design"]]),
    (["game", "500"], [["coverage"], ["placement", "--all"]]),
]
# The manual has the tables, code and HTML that generated pages lack. It is short, so it is read often.
READINGS_OF_MANUAL = 40


def audit(folder: Path, arguments: list[str]) -> None:
    command = ["canonry", "-C", str(folder), *arguments]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if result.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} ended with status {result.returncode}")


def main() -> None:
    for shape, commands in PROJECTS:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch) / "project"
            subprocess.run([sys.executable, BENCH / "generate.py", *shape, folder], check=True)
            for arguments in commands:
                audit(folder, arguments)
    for _ in range(READINGS_OF_MANUAL):
        audit(BENCH.parent, ["content"])


if __name__ == "__main__":
    main()
