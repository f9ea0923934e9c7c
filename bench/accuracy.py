#!/usr/bin/env python3
"""Score Canonry's verdicts from source against those from a build of the same site.

Canonry runs twice, without and with `--built`, and both runs report at the place where a link is
written. So a link counts once, however the generator rewrote it. Columns:

  links, unknown  the counts of the run from source
  broken, found   dead links that the build traces to a file of the project; those also found from source
  false           reports from source that the build does not bear out
  theme           dead links that no file of the project writes; not in `broken`
  unjudged        reports in pages that the build lacks; not in `false`
"""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

RULES = "link-internal-broken,link-anchor-broken,img-path-broken"

Place = tuple[str, int]  # A file and a line.
Reports = dict[Place, list[str]]


def audit(binary: Path, source: Path, *options: str) -> tuple[dict[str, Any], Reports]:
    """The content audit's details, and its messages by line."""
    command = [str(binary.resolve()), "content", "--format", "json", "--select", RULES, *options]
    result = json.loads(subprocess.run(command, cwd=source, stdout=subprocess.PIPE, check=False).stdout)["audits"][0]
    reports: Reports = {}
    for finding in result["findings"]:
        reports.setdefault((finding["path"], finding["line"]), []).append(finding["message"])
    return result["details"], reports


def compare(guessed: Reports, truth: Reports, build: dict[str, Any]) -> dict[str, list[tuple[Place, str]]]:
    """Sort the reports of both runs into kinds."""
    unbuilt = set(build["lacking"] + build["changed"])
    rows: dict[str, list[tuple[Place, str]]] = {kind: [] for kind in ("found", "missed", "false", "theme", "unjudged")}
    for place in sorted(guessed.keys() | truth.keys()):
        said, true = guessed.get(place, []), truth.get(place, [])
        if place[0] in unbuilt:
            kinds = {"unjudged": said}
        elif place[0].startswith(build["folder"] + "/"):
            kinds = {"theme": true}
        else:
            kinds = {"found": true[: len(said)], "missed": true[len(said) :], "false": said[len(true) :]}
        for kind, messages in kinds.items():
            rows[kind] += [(place, message) for message in messages]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bin", type=Path, required=True, help="the canonry program")
    parser.add_argument("source", type=Path, help="the project's folder")
    parser.add_argument("built", type=Path, help="the built site")
    parser.add_argument("--list", action="store_true", help="print each link and report that is not a match")
    args = parser.parse_args()

    details, guessed = audit(args.bin, args.source)
    built_details, truth = audit(args.bin, args.source, "--built", str(args.built.resolve()))
    rows = compare(guessed, truth, built_details["built"])
    totals = {
        "links": details["links"]["total"],
        "unknown": details["links"]["unknown"],
        "broken": len(rows["found"]) + len(rows["missed"]),
    }
    totals |= {kind: len(rows[kind]) for kind in ("found", "false", "theme", "unjudged")}
    print(" ".join(f"{name}={count}" for name, count in totals.items()))
    if args.list:
        for kind in ("missed", "false", "theme", "unjudged"):
            for (name, line), message in rows[kind]:
                print(f"{kind} {name}:{line} {message}")


if __name__ == "__main__":
    main()
