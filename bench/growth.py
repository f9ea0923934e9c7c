#!/usr/bin/env python3
"""Check that ten times the input costs at most twelve times the CPU time and memory.

Each shape is one that would be quadratic if some list were searched once for each of its items.
The cost of an empty run is taken off both sides.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

MOST_GROWTH = 12
# Below these, a difference is noise.
LEAST_SECONDS = 0.05
LEAST_MEBIBYTES = 4.0
PAGE = "# Page\n\nSee [one](gone.md) and [two](lost.md).\n"


@dataclass
class Project:
    files: dict[str, str]
    arguments: list[str] = field(default_factory=list)
    command: str = "check --format concise"


def overrides(size: int) -> Project:
    pages = {f"docs/p{n}.md": PAGE for n in range(size)}
    tables = [f'[[overrides]]\npaths = ["{path}"]\nrules = {{ php-tag = "off" }}\n' for path in pages]
    return Project(pages | {"canonry.toml": "".join(tables)})


def named_paths(size: int) -> Project:
    pages = {f"docs/s{n % 30}/p{n}.md": PAGE for n in range(size)}
    return Project(pages, list(pages))


def ids_in_one_string(size: int) -> Project:
    ids = " ".join(f"SYS-part{n}" for n in range(size * 2))
    registry = f'version: 2\nsystems:\n  - id: SYS-core\n    name: Core\n    notes: "{ids}"\n'
    folder = ".unikit/gamedesign"
    return Project({f"{folder}/GD-IDS.yaml": registry, f"{folder}/GAME.md": "# Game\n"})


def words_in_one_name(size: int) -> Project:
    name = " ".join(f"SYS-part{n}" for n in range(size * 2))
    registry = f'version: 2\nsystems:\n  - id: SYS-core\n    name: "{name}"\n'
    folder = ".unikit/gamedesign"
    return Project({f"{folder}/GD-IDS.yaml": registry, f"{folder}/GAME.md": "# Game\n"})


def game_systems(size: int) -> Project:
    rows = [f"| Part {n} | MVP | Designed | Part {n // 2} |\n" for n in range(size)]
    index = "| System | Priority | Status | Depends On |\n| - | - | - | - |\n" + "".join(rows)
    files = {"design/gdd/systems-index.md": index, "design/gdd/enemies.md": "The game has 3 enemies.\n"}
    for n in range(size):
        files[f"design/gdd/part-{n}.md"] = f"| Knob | Default |\n| - | - |\n| PART_{n}_SPEED | 3 |\n"
        files[f"src/part_{n}.gd"] = f"const PART_{n}_SPEED := 4\n"
    return Project(files)


def namesakes(size: int) -> Project:
    notes = {f"places/p{n}/index.md": "A place.\n" for n in range(size)}
    logs = {f"logs/l{n}/day{n}.md": "See [[index]].\n" for n in range(size)}
    return Project(notes | logs | {".obsidian/app.json": "{}"})


def vaults(size: int) -> Project:
    files = {}
    for n in range(size // 5):
        files[f"v{n}/.obsidian/app.json"] = "{}"
        for note in range(5):
            files[f"v{n}/Note {note}.md"] = "See [[Note 0]] and [[Unwritten]].\n"
    return Project(files)


def sites(size: int) -> Project:
    files = {}
    for n in range(size // 10):
        files[f"m{n}/mkdocs.yml"] = "site_name: Site\n"
        files[f"h{n}/hugo.toml"] = "baseURL = 'https://site.example/'\n"
        for page in range(5):
            files[f"m{n}/docs/p{page}.md"] = PAGE
            files[f"h{n}/content/s{page}/p.md"] = PAGE
    return Project(files)


def linked_site(size: int) -> dict[str, str]:
    """Each page links to the next, and to a heading of one hub."""
    body = "# Page {0}\n\nSee [the next](p{1}.md) and [the tides](../hub.md#tides).\n"
    pages = {f"docs/part/p{n}.md": body.format(n, (n + 1) % size) for n in range(size)}
    return pages | {"mkdocs.yml": "site_name: Site\n", "docs/hub.md": "# Hub\n\n## Tides\n"}


def built_pages(size: int) -> Project:
    body = '<h1>Page {0}</h1><p>See <a href="../p{0}x/">the next</a> and <a href="/hub/#tides">the tides</a>.'
    pages = {f"out/part/p{n}/index.html": body.format(n) for n in range(size)}
    return Project(linked_site(size) | pages | {"out/hub/index.html": "<h2 id=tides>Tides</h2>"}, ["--built", "out"])


def dead_links_of_a_built_page(size: int) -> Project:
    source = "".join(f"[Pier {n}](pier{n}.md)\n\n" for n in range(size))
    built = "".join(f'<a href="pier{n}.md">Pier {n}</a>' for n in range(size))
    files = {"mkdocs.yml": "site_name: Port\n", "docs/index.md": source, "out/index.html": built}
    return Project(files, ["--built", "out"])


def moved_folder(size: int) -> Project:
    return Project(linked_site(size), command="mv --diff docs/part docs/deeper/part")


def renamed_heading(size: int) -> Project:
    return Project(linked_site(size), command="rename --diff docs/hub.md#tides Currents")


def listed_links(size: int) -> Project:
    return Project(linked_site(size), command="links docs/hub.md")


SHAPES: list[Callable[[int], Project]] = [
    overrides,
    named_paths,
    ids_in_one_string,
    words_in_one_name,
    game_systems,
    namesakes,
    vaults,
    sites,
    built_pages,
    dead_links_of_a_built_page,
    moved_folder,
    renamed_heading,
    listed_links,
]


def cost(program: Path, project: Project) -> tuple[float, float]:
    """The least CPU seconds and peak MiB of three runs."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in ({"canonry.toml": ""} | project.files).items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        command = [str(program), *project.command.split(), *project.arguments]
        seconds, sizes = [], []
        for _ in range(3):
            quiet = subprocess.DEVNULL
            child = subprocess.Popen(command, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet)
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            if child.returncode not in (0, 1):
                sys.exit(f"canonry exited with {child.returncode}")
            seconds.append(usage.ru_utime + usage.ru_stime)
            sizes.append(usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10))
        return min(seconds), min(sizes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("target/release/canonry"))
    parser.add_argument("--size", type=int, default=1000, help="of the smaller input")
    parser.add_argument("--only", default="", help="the shapes whose name holds this")
    options = parser.parse_args()
    program = options.bin.resolve()

    empty_seconds, empty_size = cost(program, Project({"docs/a.md": PAGE}))
    print("| Shape | CPU s | At ten times | MiB | At ten times | |\n| --- | --- | --- | --- | --- | --- |")
    failed = False
    for shape in SHAPES:
        if options.only not in shape.__name__:
            continue
        seconds, size = cost(program, shape(options.size))
        more_seconds, more_size = cost(program, shape(options.size * 10))
        time_growth = (more_seconds - empty_seconds) / max(seconds - empty_seconds, LEAST_SECONDS)
        size_growth = (more_size - empty_size) / max(size - empty_size, LEAST_MEBIBYTES)
        is_linear = max(time_growth, size_growth) <= MOST_GROWTH
        failed = failed or not is_linear
        verdict = "" if is_linear else "too steep"
        print(f"| {shape.__name__} | {seconds:.2f} | {more_seconds:.2f} | {size:.0f} | {more_size:.0f} | {verdict} |")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
