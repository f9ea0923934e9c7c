#!/usr/bin/env python3
"""Run every audit on extreme files, and print the CPU time and memory of each.

Each is put in a copy of the example project, at one place for each audit. It is also moved, and read as a
page of a build.
Exits 1 if a run crashes, or takes more than 5 CPU seconds or 1 GB.
"""

import argparse
import itertools
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from compare import Run, measure

EXAMPLE = Path(__file__).parent.parent / "examples/harbor"
MANY = 50_000
ALIASES = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
NOISY = "teh  ro\u200bpe ** a** [m](gone.md) [[Gone]] SYS-nope has 4 enemies, \u00c3\u00a9 solder <font>x</font> "
TEXTS = {
    "one 5 MB line": NOISY * (5_000_000 // len(NOISY.encode())),
    "equal headings": "".join(f"## Same\n\n[a](#same-{n}) [[#Same]]\n\n" for n in range(MANY)),
    "distinct headings": "".join(f"## Part {n}\n\n[a](#part-{n}) [[#Part {n}]]\n\n" for n in range(MANY)),
    "missed headings": "".join(f"## Part {n}\n\n[a](#prat-{n}) [[#Prat {n}]]\n\n" for n in range(MANY)),
    "10,000 broken links": "".join(f"[a](gone-{n}.md) [[Gone {n}]] SYS-gone-{n}\n\n" for n in range(10_000)),
    "a long table": "| Name | HP |\n| --- | --- |\n" + "".join(f"| [[Crab {n}|c]] | {n} |\n" for n in range(MANY)),
    "a long list": "## Connections\n\n" + "".join(f"- **Ally:** [[Crab {n}]], 3 enemy types\n" for n in range(MANY)),
    "equal paragraphs": ("the tide comes in over the long grey flats and " * 5 + "\n\n") * 20_000,
    "nested quotes": ">" * 10_000 + " a\n",
    "a deep list": "".join("  " * depth + "- a\n" for depth in range(1000)),
    "YAML aliases": f"---\n{ALIASES}---\n",
    "deep YAML": "---\na: " + "[" * MANY + "\n---\n",
    "many keys": "---\n" + "".join(f"k{n}: '[[v{n}]]'\n" for n in range(MANY)) + "---\n",
    "dead links in HTML": "".join(f'<a id=i{n} href="gone-{n}/#i{n}">a</a><a href="#j{n}">b</a>\n' for n in range(MANY)),
    "nested HTML": "<div><a href=x><script>" * MANY,
    "20 MiB": "word " * (4 << 20),
} | {f"unclosed {mark}": f"{mark}a " * MANY for mark in ["[", "[[", "[a](", "*", "{{", "{%", "<", "<!--", "`", "$", "%%", "("]}


def write(text: str, path: Path) -> None:
    path.write_text(text, encoding="utf-8")


def include_cycle(path: Path) -> None:
    """A ring of 200 files that include and embed each other, on a MkDocs site."""
    ring = [path, *(path.with_name(f"ring-{n}.md") for n in range(199))]
    for file, after in zip(ring, ring[1:] + ring[:1]):
        write(f'# Ring\n\n--8<-- "{after.name}"\n\n![[{after.stem}]] [a]({after.name}#none)\n', file)
    project = next(folder for folder in path.parents if folder.name == "harbor")
    write("site_name: Harbor\n", project / "mkdocs.yml")


def symlink_loops(path: Path) -> None:
    path.symlink_to(path.name)
    (path.parent / "again").symlink_to("..")


def similar_names(path: Path) -> None:
    """10,000 files with names a letter apart, and a mistyped link to each."""
    names = ["harbor-light-" + "".join(end) for end in itertools.product("bcdfghjklm", repeat=4)]
    for name in names:
        write("# Light\n", path.with_name(f"{name}.md"))
    write("".join(f"[a]({name}x.md) [[{name}x]]\n\n" for name in names), path)


def vanishing_files(path: Path) -> None:
    """Files that come and go until their folder does."""

    def flicker() -> None:
        try:
            while True:
                for file in files:
                    write(NOISY, file)
                for file in files:
                    file.unlink()
        except FileNotFoundError:
            return

    files = [path, *(path.with_name(f"brief-{n}.md") for n in range(50))]
    threading.Thread(target=flicker, daemon=True).start()


INPUTS: dict[str, Callable[[Path], None]] = {name: partial(write, text) for name, text in TEXTS.items()} | {
    "an include cycle": include_cycle,
    "symlink loops": symlink_loops,
    "a named pipe": os.mkfifo,
    "10,000 similar names": similar_names,
    "vanishing files": vanishing_files,
}


def places(project: Path) -> dict[str, Path]:
    """A file that each audit reads."""

    def first(pattern: str) -> Path:
        return next(path for path in sorted(project.glob(pattern)) if "index" not in path.name)

    return {
        "content": project / "docs/extreme.md",
        "world": first("Worlds/*/Characters/*.md"),
        "design": first(".unikit/gamedesign/systems/*.md"),
        "coverage": project / "design/gdd/enemy-roster.md",
        "placement --all": project / "docs/builders/extreme.md",
        "content --built out": project / "out/extreme.html",
        "mv docs/extreme.md docs/moved/": project / "docs/extreme.md",
    }


def run_on(lay: Callable[[Path], None], audit: str, program: Path) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        project = Path(shutil.copytree(EXAMPLE, Path(folder, "harbor")))
        path = places(project)[audit]
        path.unlink(missing_ok=True)
        if path.parent.name == "out":
            path.parent.mkdir()
            write("<p>Home</p>", path.with_name("index.html"))
        lay(path)
        command = [str(program), *audit.split(), "--format", "json"]
        run = measure(["sh", "-c", 'ulimit -t 10; exec "$@"', "sh", *command], project)
        # Whatever still writes there stops when the folder is gone.
        project.rename(project.with_name("done"))
        return run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("target/release/canonry"))
    parser.add_argument("--match", default="", help="only inputs whose name holds this")
    options = parser.parse_args()

    failed = False
    for name in filter(lambda name: options.match in name, INPUTS):
        results = []
        for audit in places(EXAMPLE):
            run = run_on(INPUTS[name], audit, options.bin.resolve())
            # A move may be refused, as that of a named pipe is.
            statuses = (0, 1, 2) if audit.startswith("mv") else (0, 1, 3)
            over = run.cpu > 5 or run.mebibytes > 1e9 / (1 << 20) or run.status not in statuses
            failed |= over
            results.append(f"{'built' if '--built' in audit else audit.split()[0]} {run.cpu:.1f} s {run.mebibytes:.0f} MiB" + f" FAILED ({run.status})" * over)
        print(f"{name}: {', '.join(results)}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
