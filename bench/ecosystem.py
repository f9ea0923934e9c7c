#!/usr/bin/env python3
"""Run two builds of Canonry on public projects, and print what differs between them.

Each row of ecosystem.tsv names a repository, its commit, its kind, a folder in it, a config in
bench/ecosystem/ or `-`, and the command to run there. Check each repository out, with its history,
to CHECKOUTS/OWNER+NAME. The repository `.` is this one, as it is now.

Both programs run the row's command, and then `fix --review --diff` for the same audits. Nothing is
downloaded or built, and no checkout is written to.

The exit status is 0 if every row was compared and nothing differs, and 1 otherwise.
"""

import argparse
import csv
import difflib
import gzip
import hashlib
import json
import re
import shlex
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
THIS_REPOSITORY = "."
TODAY = "2026-06-01"
TIMEOUT_SECONDS = 300
LINE_WIDTH = 200
DIFF_LINES_SHOWN = 6
ABSENT = "(absent)"
START_OF_FILE_PATCH = re.compile(r"^(?=--- .*\n\+\+\+ .*\n@@ )", re.MULTILINE)

PLACE = ("path", "line", "column", "end_line", "end_column")
FIELDS = (*PLACE, "severity", "message", "help", "fix", "related", "fingerprint")
# An old and a new finding of one rule are the same finding if they agree on one of these, tried in order.
IDENTITIES = (
    FIELDS,
    ("path", "line", "column", "message"),
    ("path", "line", "column"),
    ("path", "fingerprint"),
    ("path", "message"),
)

JsonObject = dict[str, Any]


class NotCompared(Exception):
    """Why a project could not be compared."""


@dataclass(frozen=True)
class Project:
    repository: str
    commit: str
    kind: str
    folder: str
    config: str
    command: str

    @property
    def name(self) -> str:
        return Path(self.repository, self.folder).as_posix()

    @property
    def config_file(self) -> Path | None:
        if self.config == "-":
            return None
        return BENCH / "ecosystem" / self.config


@dataclass(frozen=True)
class Program:
    path: Path
    cache: Path | None


@dataclass(frozen=True)
class Output:
    status: int
    stdout: str
    stderr: str


@dataclass(frozen=True)
class Difference:
    subject: str
    change: str
    example: list[str]


# Projects and their checkouts


def read_projects(path: Path) -> list[Project]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Project(**row) for row in rows]


def git(checkout: Path, *arguments: str) -> str:
    command = ["git", "--no-optional-locks", "-C", str(checkout), *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise NotCompared(f"git failed in {checkout}: {result.stderr.strip()}")
    return result.stdout.strip()


def verified_checkout(project: Project, checkouts: Path) -> Path:
    if project.repository == THIS_REPOSITORY:
        return BENCH.parent
    checkout = checkouts / project.repository.replace("/", "+")
    if not (checkout / ".git").exists():
        raise NotCompared(f"there is no checkout at {checkout}")
    head = git(checkout, "rev-parse", "HEAD")
    if head != project.commit:
        raise NotCompared(f"{checkout} is at {head}, not {project.commit}")
    if git(checkout, "status", "--porcelain", "--ignored"):
        raise NotCompared(f"{checkout} has changed or untracked files")
    return checkout


# Running a program


def shared_arguments(project: Project) -> list[str]:
    arguments = ["--today", TODAY]
    if project.config_file is not None:
        arguments += ["--config", str(project.config_file)]
    return arguments


def audit_arguments(project: Project) -> list[str]:
    return [*shlex.split(project.command), "--format", "json", *shared_arguments(project)]


def fix_arguments(project: Project) -> list[str]:
    arguments = ["fix", "--review", "--diff", *shared_arguments(project)]
    subcommand = shlex.split(project.command)[0]
    if subcommand != "check":
        arguments += ["--select", subcommand]
    return arguments


def run(program: Path, arguments: list[str], folder: Path) -> Output:
    try:
        result = subprocess.run(
            [str(program), *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NotCompared(str(error)) from error
    # Decoded here, since text mode would hide a change of line ends.
    stdout = result.stdout.decode(errors="backslashreplace")
    stderr = result.stderr.decode(errors="backslashreplace")
    return Output(result.returncode, stdout, stderr)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def cache_key(project: Project, arguments: list[str], folder: Path) -> str:
    inputs = [project.commit, str(folder), *arguments]
    if project.config_file is not None:
        inputs.append(project.config_file.read_text(encoding="utf-8"))
    return digest(json.dumps(inputs).encode())


def run_or_recall(program: Program, project: Project, arguments: list[str], folder: Path) -> Output:
    # No commit pins this repository's own files, so a result for them may be out of date.
    if program.cache is None or project.repository == THIS_REPOSITORY:
        return run(program.path, arguments, folder)

    entry = program.cache / f"{cache_key(project, arguments, folder)}.json.gz"
    if entry.exists():
        return Output(**json.loads(gzip.decompress(entry.read_bytes())))

    output = run(program.path, arguments, folder)
    if did_its_work(output):
        program.cache.mkdir(parents=True, exist_ok=True)
        unfinished = entry.with_suffix(".part")
        unfinished.write_bytes(gzip.compress(json.dumps(asdict(output)).encode(), compresslevel=1))
        unfinished.replace(entry)
    return output


def did_its_work(output: Output) -> bool:
    return output.status in (0, 1, 3)


def read_report(output: Output, which: str) -> JsonObject:
    try:
        report: JsonObject = json.loads(output.stdout)
    except json.JSONDecodeError as error:
        reason = f"the {which} program gave no report and exit status {output.status}: {output.stderr.strip()}"
        raise NotCompared(reason) from error
    return report


# Comparing reports


def shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def compare_values(subject: str, where: str, old: object, new: object) -> Iterator[Difference]:
    """One difference for each innermost value that differs."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old.keys() | new.keys()):
            yield from compare_values(subject, f"{where}.{key}", old.get(key, ABSENT), new.get(key, ABSENT))
    elif isinstance(old, list) and isinstance(new, list):
        yield from compare_lists(subject, where, old, new)
    else:
        yield Difference(subject, "changed", [where, f"  - {shown(old)}", f"  + {shown(new)}"])


def compare_lists(subject: str, where: str, old: list[object], new: list[object]) -> Iterator[Difference]:
    if len(old) == len(new):
        for index, (old_item, new_item) in enumerate(zip(old, new, strict=True)):
            yield from compare_values(subject, f"{where}[{index}]", old_item, new_item)
        return
    old_items = Counter(shown(item) for item in old)
    new_items = Counter(shown(item) for item in new)
    for item in (old_items - new_items).elements():
        yield Difference(subject, "removed", [f"{where}: {item}"])
    for item in (new_items - old_items).elements():
        yield Difference(subject, "added", [f"{where}: {item}"])


def identity(finding: JsonObject, fields: tuple[str, ...]) -> str:
    return shown([finding.get(field) for field in fields])


def pair_findings(
    old: list[JsonObject], new: list[JsonObject], fields: tuple[str, ...]
) -> tuple[list[tuple[JsonObject, JsonObject]], list[JsonObject], list[JsonObject]]:
    """The pairs that agree on `fields`, then the old and the new findings that are left over."""
    waiting: dict[str, list[JsonObject]] = defaultdict(list)
    for finding in new:
        waiting[identity(finding, fields)].append(finding)

    pairs = []
    old_left = []
    for finding in old:
        partners = waiting.get(identity(finding, fields))
        if partners:
            pairs.append((finding, partners.pop(0)))
        else:
            old_left.append(finding)

    new_left = [finding for partners in waiting.values() for finding in partners]
    return pairs, old_left, new_left


def describe(finding: JsonObject) -> str:
    place = [str(finding[field]) for field in ("path", "line", "column") if finding.get(field) is not None]
    return f"{':'.join(place)}: {finding['severity']}: {finding['message']}"


def compare_pair(rule: str, old: JsonObject, new: JsonObject) -> Iterator[Difference]:
    changed = [field for field in FIELDS if old.get(field) != new.get(field)]
    if not changed:
        return
    example = [describe(old)]
    for field in changed:
        example.append(f"  - {field}: {shown(old.get(field))}")
        example.append(f"  + {field}: {shown(new.get(field))}")
    aspects = {"place" if field in PLACE else field for field in changed}
    yield Difference(rule, f"changed ({', '.join(sorted(aspects))})", example)


def compare_rule(rule: str, old: list[JsonObject], new: list[JsonObject]) -> Iterator[Difference]:
    for fields in IDENTITIES:
        pairs, old, new = pair_findings(old, new, fields)
        for old_finding, new_finding in pairs:
            yield from compare_pair(rule, old_finding, new_finding)
    for finding in old:
        yield Difference(rule, "removed", [describe(finding)])
    for finding in new:
        yield Difference(rule, "added", [describe(finding)])


def findings_by_rule(report: JsonObject) -> dict[str, list[JsonObject]]:
    by_rule: dict[str, list[JsonObject]] = defaultdict(list)
    for audit in report["audits"]:
        for finding in audit["findings"]:
            by_rule[finding["rule"]].append(finding)
    return by_rule


def check_statuses(audit: JsonObject) -> dict[str, str]:
    statuses = {}
    for check in audit.get("checks", []):
        status = check["status"]
        if check.get("reason"):
            status += f": {check['reason']}"
        statuses[check["rule"]] = status
    return statuses


def compare_audit(name: str, old: JsonObject, new: JsonObject) -> Iterator[Difference]:
    for key in ("verdict", "reason", "files"):
        yield from compare_values("audits", f"{name}.{key}", old.get(key, ABSENT), new.get(key, ABSENT))
    # The verdict has said that one side lacks the audit; its every check would only repeat that.
    if old and new:
        yield from compare_values("checks", name, check_statuses(old), check_statuses(new))
        yield from compare_values("details", name, old.get("details"), new.get("details"))


def compare_reports(old: JsonObject, new: JsonObject) -> Iterator[Difference]:
    for key in ("schema", "without_input", "baseline"):
        yield from compare_values("report", key, old.get(key), new.get(key))

    old_audits = {audit["audit"]: audit for audit in old["audits"]}
    new_audits = {audit["audit"]: audit for audit in new["audits"]}
    for name in sorted(old_audits.keys() | new_audits.keys()):
        yield from compare_audit(name, old_audits.get(name, {}), new_audits.get(name, {}))

    old_findings = findings_by_rule(old)
    new_findings = findings_by_rule(new)
    for rule in sorted(old_findings.keys() | new_findings.keys()):
        if old_findings[rule] != new_findings[rule]:
            yield from compare_rule(rule, old_findings[rule], new_findings[rule])


# Comparing patches


def patches_by_file(patch: str) -> dict[str, str]:
    """Each file's part of a patch, by the file's path."""
    by_file = {}
    for part in START_OF_FILE_PATCH.split(patch):
        if not part:
            continue
        before, after = part.split("\n")[:2]
        if after == "+++ /dev/null":
            path = before.removeprefix("--- ").removeprefix("a/")
        else:
            path = after.removeprefix("+++ ").removeprefix("b/")
        by_file[path.rstrip("\t")] = part
    return by_file


def differing_lines(old: str, new: str) -> list[str]:
    diff = difflib.unified_diff(old.split("\n"), new.split("\n"), lineterm="", n=0)
    without_file_names = list(diff)[2:]
    lines = [f"  {line[0]} {line[1:]}" for line in without_file_names if not line.startswith("@@")]
    return lines[:DIFF_LINES_SHOWN]


def compare_patches(old: str, new: str) -> Iterator[Difference]:
    old_files = patches_by_file(old)
    new_files = patches_by_file(new)
    for file in sorted(old_files.keys() | new_files.keys()):
        if file not in new_files:
            yield Difference("fixed files", "removed", [file])
        elif file not in old_files:
            yield Difference("fixed files", "added", [file])
        elif old_files[file] != new_files[file]:
            yield Difference("fixed files", "changed", [file, *differing_lines(old_files[file], new_files[file])])


# Comparing projects


def compare_endings(command: str, old: Output, new: Output) -> Iterator[Difference]:
    if old.status != new.status:
        yield Difference("exit status", "changed", [f"{command}: {old.status} became {new.status}"])
    if old.stderr != new.stderr:
        yield Difference("standard error", "changed", [command, *differing_lines(old.stderr, new.stderr)])


def compare_project(project: Project, old: Program, new: Program, checkouts: Path) -> list[Difference]:
    folder = verified_checkout(project, checkouts) / project.folder

    old_audit = run_or_recall(old, project, audit_arguments(project), folder)
    new_audit = run_or_recall(new, project, audit_arguments(project), folder)
    differences = list(compare_endings(project.command, old_audit, new_audit))
    differences += compare_reports(read_report(old_audit, "old"), read_report(new_audit, "new"))

    old_fix = run_or_recall(old, project, fix_arguments(project), folder)
    new_fix = run_or_recall(new, project, fix_arguments(project), folder)
    if not old_fix.stdout and not did_its_work(old_fix) and not did_its_work(new_fix):
        raise NotCompared(f"neither program could run `fix`: {new_fix.stderr.strip()}")
    differences += compare_endings("fix", old_fix, new_fix)
    differences += compare_patches(old_fix.stdout, new_fix.stdout)
    return differences


def printable(line: str) -> str:
    """The line cut to width, with what is invisible or could steer a terminal spelled out."""
    if len(line) > LINE_WIDTH:
        line = line[:LINE_WIDTH] + "…"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


def print_differences(differences: list[Difference], examples: int) -> None:
    groups: dict[tuple[str, str], list[Difference]] = defaultdict(list)
    for difference in differences:
        groups[difference.subject, difference.change].append(difference)
    for (subject, change), group in groups.items():
        print(f"  {subject}: {len(group)} {change}")
        for difference in group[:examples]:
            for line in difference.example:
                print(f"      {printable(line)}")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("old", type=Path, help="the program to compare with")
    parser.add_argument("new", type=Path, help="the program under test")
    parser.add_argument("checkouts", type=Path, help="the folder that holds each project as OWNER+NAME")
    parser.add_argument("--only", default="", metavar="TEXT", help="only projects with TEXT in their name or kind")
    parser.add_argument("--examples", type=int, default=3, metavar="N", help="for each kind of difference (default 3)")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep the old program's results here, by its hash")
    parser.add_argument("--projects", type=Path, default=BENCH / "ecosystem.tsv", metavar="FILE", help="another list")
    options = parser.parse_args()
    for file in (options.old, options.new, options.projects):
        if not file.is_file():
            parser.error(f"{file} is not a file")
    return options


def main() -> int:
    options = parse_options()
    wanted = options.only.lower()
    projects = [each for each in read_projects(options.projects) if wanted in f"{each.name} {each.kind}".lower()]
    if not projects:
        sys.exit(f"no project has `{options.only}` in its name or kind")

    cache = None
    if options.cache is not None:
        cache = options.cache / digest(options.old.read_bytes())
    old = Program(options.old.resolve(), cache)
    new = Program(options.new.resolve(), cache=None)

    totals: Counter[tuple[str, str]] = Counter()
    differing = 0
    not_compared = 0
    for project in projects:
        title = f"{project.name} ({project.kind}, `{project.command}`)"
        try:
            differences = compare_project(project, old, new, options.checkouts.resolve())
        except NotCompared as reason:
            not_compared += 1
            print(f"{title}\n  NOT COMPARED: {reason}\n", flush=True)
            continue
        if differences:
            differing += 1
            totals.update((each.subject, each.change) for each in differences)
            print(title)
            print_differences(differences, options.examples)
            print(flush=True)

    if totals:
        print("In all projects")
        for (subject, change), count in sorted(totals.items()):
            print(f"  {subject}: {count} {change}")
        print()
    same = len(projects) - differing - not_compared
    print(f"{same} the same, {differing} different, {not_compared} not compared")
    return 0 if same == len(projects) else 1


if __name__ == "__main__":
    sys.exit(main())
