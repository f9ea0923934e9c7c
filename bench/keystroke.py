#!/usr/bin/env python3
"""Measures the time from a keystroke to its diagnostics in `canonry lsp`. Nothing is written.

usage: python3 bench/keystroke.py PROGRAM FOLDER [PAGE]

It types a sentence with a broken link at the end of PAGE, by default the Markdown file of median
size, and fails unless that link is reported. Then it times the requests for navigation.
"""

import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

TYPED = "\n\nThe tide tables are kept in [the almanac](./no-such-almanac.md), by the door.\n"
SECONDS_BETWEEN_KEYS = 0.1
CONTEXT = {"includeDeclaration": True, "triggerKind": 1}


class Editor:
    def __init__(self, program: str) -> None:
        self.server = subprocess.Popen([program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, method: str, params: object, **extra: int) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **extra}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Any:
        assert self.server.stdout
        header = self.server.stdout.readline()
        if not header:
            raise SystemExit("the server ended")
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(int(header.split(b":")[1])))

    def diagnostics(self, version: int) -> list[dict[str, Any]]:
        while True:
            message = self.receive()
            if message.get("method") == "window/showMessage":
                raise SystemExit(message["params"]["message"])
            if message.get("params", {}).get("version") == version:
                return list(message["params"]["diagnostics"])


def measure(editor: Editor, page: Path) -> tuple[float, list[float]]:
    """The milliseconds that opening the page took, and those of each keystroke."""
    uri, text = page.as_uri(), page.read_text(encoding="utf-8-sig")
    start = time.perf_counter()
    opened = {"uri": uri, "languageId": "markdown", "version": 0, "text": text}
    editor.send("textDocument/didOpen", {"textDocument": opened})
    found = editor.diagnostics(0)
    opening = (time.perf_counter() - start) * 1000

    keystrokes = []
    for version in range(1, len(TYPED) + 1):
        time.sleep(SECONDS_BETWEEN_KEYS)
        start = time.perf_counter()
        change = {
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"text": text + TYPED[:version]}],
        }
        editor.send("textDocument/didChange", change)
        found = editor.diagnostics(version)
        keystrokes.append((time.perf_counter() - start) * 1000)
    if not any("no-such-almanac" in diagnostic["message"] for diagnostic in found):
        raise SystemExit(f"the broken link was not reported: is {page} audited?")
    return opening, keystrokes


def requests(editor: Editor, page: Path) -> dict[str, float]:
    """The median milliseconds of each request, in a page that links to its own last heading."""
    uri, text = page.as_uri(), page.read_text(encoding="utf-8-sig").rstrip("\n")
    link = "[[#Almanac]] [[" if "[[" in text else "[it](#almanac) [it]("
    typed = {"textDocument": {"uri": uri, "version": 1000}, "contentChanges": [{"text": f"{text}\n\n## Almanac\n\n{link}"}]}
    editor.send("textDocument/didChange", typed)
    editor.diagnostics(1000)
    heading = text.count("\n") + 2
    cursors = {
        "definition": (heading + 2, 7),
        "references": (heading, 5),
        "completion": (heading + 2, len(link)),
        "rename": (heading, 5),
    }
    medians = {}
    for method, (line, character) in cursors.items():
        where = {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}
        times = []
        for number in range(9):
            start = time.perf_counter()
            editor.send(f"textDocument/{method}", where | {"newName": "Tables", "context": CONTEXT}, id=number)
            while (answer := editor.receive()).get("id") != number:
                pass
            times.append((time.perf_counter() - start) * 1000)
            if not answer.get("result"):
                raise SystemExit(f"{method} gave nothing: {answer}")
        medians[method] = statistics.median(times)
    return medians


def main() -> None:
    parser = argparse.ArgumentParser(description="Time canonry lsp from keystroke to diagnostics.")
    parser.add_argument("program")
    parser.add_argument("folder", type=Path)
    parser.add_argument("page", type=Path, nargs="?", help="from FOLDER")
    arguments = parser.parse_args()
    folder: Path = arguments.folder.resolve()
    pages = sorted(folder.rglob("*.md"), key=lambda path: (path.stat().st_size, path))
    page = folder / arguments.page if arguments.page else pages[len(pages) // 2]

    editor = Editor(arguments.program)
    editor.send("initialize", {"rootUri": folder.as_uri(), "capabilities": {}}, id=1)
    editor.receive()
    editor.send("initialized", {})
    try:
        opening, keystrokes = measure(editor, page)
        medians = requests(editor, page)
    finally:
        editor.server.terminate()

    print(f"{len(pages)} pages; typing in {page.relative_to(folder)} ({page.stat().st_size} bytes)")
    print(f"first diagnostics: {opening:.0f} ms")
    median, slow = statistics.median(keystrokes), statistics.quantiles(keystrokes, n=20)[-1]
    print(f"{len(keystrokes)} keystrokes: median {median:.1f} ms, 95th percentile {slow:.1f} ms, worst {max(keystrokes):.1f} ms")
    print(", ".join(f"{method} {median:.1f} ms" for method, median in medians.items()))


if __name__ == "__main__":
    main()
