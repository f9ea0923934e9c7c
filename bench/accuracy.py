#!/usr/bin/env python3
"""Score Canonry's link findings against the built HTML of a site.

The truth is every link or image in the content of a built page that reaches no file, redirect or
id, counted once for each source file and destination. Ids come from the whole page.

Build the site with its own theme, unminified, and with each page's content between
`<!--source:PATH-->` and `<!--/source-->`, where PATH starts at the source folder. mdBook needs no
markers: give --mdbook. A generator that writes absolute links must be built for the host
`site.invalid`, since a link to any other host is external.

A finding is true only if its destination, as written, leads to the very URL and fragment of a
broken link in the content built from that file. Columns:

  links, unknown  Canonry's own counts, of occurrences
  broken, found   the truth, and how much of it Canonry reported
  false           reports that match nothing in the truth
  template        broken links that no source file writes; not in `broken`
  outside         links that leave the base path, which one build cannot judge
  unjudged        reports on those, or in files that gave no marked content; not in `false`
"""

import argparse
import json
import posixpath
import re
import subprocess
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from html import unescape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

HOST = "site.invalid"
RULES = "link-internal-broken,link-anchor-broken,img-path-broken"
PAGE_SUFFIX = r"(/(_?index|README))?(\.(mdx?|markdown|html))?/?$"
INCLUDE = r"(?i)(?:--8<--|\{!|(?:\{[{%][<%#\s-]*|<!--\s*@)[\w-]*(?:include|import|read)[\w-]*)([^\n}]*)"

Target = tuple[str, str]  # A decoded path and fragment.


def resolve(url: str, href: str) -> Target | None:
    """Where a browser goes from the page at `url`, or None if it leaves the host."""
    try:
        parts = urlsplit(urljoin(f"http://{HOST}{quote(url)}", href.strip()))
    except ValueError:
        return None
    if parts.netloc != HOST:
        return None
    return re.sub("/+", "/", unquote(parts.path) or "/"), unquote(parts.fragment)


@dataclass(frozen=True)
class Link:
    source: str
    url: str
    href: str
    target: Target


class Page(HTMLParser):
    """The ids of one built page, and the destinations in its content by source file."""

    def __init__(self, file: Path, chapter: str | None) -> None:
        super().__init__()
        self.chapter = chapter
        self.ids = {"", "top"}
        self.redirects = False
        self.hrefs: dict[str, list[str]] = {}
        self.inside: list[str] = []
        self.feed(file.read_text("utf-8", "replace"))

    def handle_comment(self, data: str) -> None:
        if data.startswith("source:"):
            self.inside.append(data.removeprefix("source:"))
            self.hrefs.setdefault(self.inside[-1], [])
        elif data == "/source" and self.inside:
            self.inside.pop()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in reversed(attrs)}
        self.ids |= {values.get("id", ""), values.get("name", "") if tag == "a" else ""}
        self.redirects |= tag == "meta" and values.get("http-equiv", "").lower() == "refresh"
        if tag == "main" and self.chapter:
            self.handle_comment(f"source:{self.chapter}")
        if self.inside and (href := values.get({"a": "href", "img": "src"}.get(tag, ""))):
            self.hrefs[self.inside[-1]].append(href)

    def handle_endtag(self, tag: str) -> None:
        if tag == "main" and self.chapter:
            self.handle_comment("/source")


class Site:
    """A built site, served as a static host would serve it."""

    def __init__(self, source: Path, built: Path, base: str, mdbook: str | None) -> None:
        self.source, self.base = source, base
        self.read = cache(self.read_source)
        self.parts = cache(self.find_parts)
        self.texts = sorted(f.relative_to(source).as_posix() for f in source.rglob("*.*") if is_text(f))
        self.netlify = (source / "netlify.toml").exists()
        files = {base + f.relative_to(built).as_posix(): f for f in sorted(built.rglob("*")) if f.is_file()}
        self.files = {self.fold(url): url for url in files}
        chapters = self.chapters(mdbook) if mdbook else {}
        self.pages = {url: Page(f, chapters.get(url)) for url, f in files.items() if f.suffix == ".html"}
        self.urls = {name: url for url, page in self.pages.items() for name in page.hrefs}
        table = tomllib.loads(self.read("netlify.toml")).get("redirects", [])
        rules = [rule["from"] for rule in table if rule.get("status") not in (404, 410)]
        if (built / "_redirects").exists():
            rules += re.findall(r"(?m)^\s*(/\S*)(?!.*\s(?:404|410)\b)\s", (built / "_redirects").read_text())
        globs = [re.sub(r":\w+", "[^/]+", re.escape(rule.rstrip("/"))) for rule in rules if rule != "/*"]
        self.redirect = re.compile("|".join(glob.replace(r"/\*", "(/.*)?").replace(r"\*", ".*") for glob in globs))

    def read_source(self, name: str) -> str:
        file = self.source / name
        return file.read_text("utf-8-sig", "replace") if file.is_file() else ""

    def chapters(self, folder: str) -> dict[str, str]:
        names = map(posixpath.normpath, re.findall(r"\]\(<?(.+?\.md)>?\)", self.read(f"{folder}/SUMMARY.md")))
        return {self.base + re.sub(r"(?i)(?<![^/])readme$", "index", n[:-3]) + ".html": f"{folder}/{n}" for n in names}

    def fold(self, path: str) -> str:
        return path.lower() if self.netlify else path

    def find(self, path: str) -> str | None:
        stem = path.rstrip("/")
        tries = [path, f"{stem}/index.html"] + [f"{stem}.html"] * (self.netlify or stem == path)
        return next((self.files[key] for key in map(self.fold, tries) if key in self.files), None)

    def judge(self, path: str, fragment: str) -> str:
        if url := self.find(path):
            page = self.pages.get(url)
            fragment = fragment.partition(":~:")[0]
            return "ok" if not page or page.redirects or {fragment, quote(fragment)} & page.ids else "broken"
        if self.redirect.fullmatch(path.rstrip("/")):
            return "ok"
        ours = path.startswith(self.base) or path.endswith(".md") or self.find(self.base + path[1:])
        return "broken" if ours else "outside"

    def links(self) -> list[Link]:
        return [
            Link(name, url, href, target)
            for url, page in self.pages.items()
            for name, hrefs in page.hrefs.items()
            for href in hrefs
            if (target := resolve(url, href))
        ]

    def leads_to(self, name: str, path: str, link: Link) -> bool:
        """Whether a path written in the file `name` is one that generators turn into that of `link`."""
        forms = {path, re.sub(r"(.*)\.md\b.*", r"\1.html", path), path.removesuffix(".md")}
        forms |= {self.base + form[1:] for form in forms if form.startswith("/")}
        reached = self.find(link.target[0]) or link.target[0]
        if any((self.find(to[0]) or to[0]) == reached for form in forms if (to := resolve(link.url, form))):
            return True
        # A bare fragment, in front of which the build put some other page's path.
        if not path and link.href not in self.read(name):
            return not re.search(rf"[\w/]#{re.escape(link.target[1])}\b", self.read(name))
        # Otherwise it must name the source of the page reached, from the file's folder or one above.
        page = self.pages.get(reached)
        named = {posixpath.normpath(f"{up}/{unquote(path)}") for up in Path(name).parents} if path else {name}
        return bool(page and set(map(stem, named)) & set(map(stem, page.hrefs)))

    def find_parts(self, name: str) -> list[str]:
        """A source file, then the files that its include tags may name, at any depth."""
        parts = [name]
        for part in parts:
            for word in re.findall(r"[\w./-]+", " ".join(re.findall(INCLUDE, self.read(part)))):
                tail = stem(re.sub(r"^[./]+", "", word))
                near = [posixpath.normpath(f"{Path(part).parent}/{word}")]
                named = near if near[0] in self.texts else [n for n in self.texts if stem(n).endswith(f"/{tail}")]
                parts += [other for other in named if other not in parts]
        return parts

    def writer(self, link: Link) -> str | None:
        """The source file that may have written a link. In doubt one has, which counts against Canonry."""
        telling = (link.target[1] or stem(link.target[0]).rpartition("/")[2]).lower()
        parts = self.parts(link.source)
        found = [name for name in parts if link.href in self.read(name)]
        found += [name for name in parts if telling in unquote(self.read(name)).lower()]
        if found:
            return found[0]
        return link.source if any(link.href in self.read(name) for name in self.texts) else None


def is_text(file: Path) -> bool:
    return file.suffix in (".md", ".mdx", ".markdown") or file.parent.name == "_includes"


def split(written: str) -> Target:
    """The path and decoded fragment of a destination, less escapes and the templates that only wrap it."""
    written = unescape(re.sub(r"\\(\W)", r"\1", written.strip("<>")))
    written = re.sub(r"\{\{\s*site\.(base)?url\s*\}\}", "", written)
    written = re.sub(r"""\{\{[<%]?\s*(?:(?:rel)?ref\s+)?["'](.*?)["'].*?\}\}""", r"\1", written)
    path, _, fragment = written.partition("#")
    return path, unquote(fragment)


@cache
def stem(path: str) -> str:
    return re.sub(PAGE_SUFFIX, "", path, count=1).lower()


def audit(binary: Path, site: Site) -> tuple[dict[str, int], dict[tuple[str, str], str]]:
    """Canonry's counts, and its reports by file and written destination."""
    command = [str(binary.resolve()), "content", "--format", "json", "--select", RULES]
    result = json.loads(subprocess.run(command, cwd=site.source, stdout=subprocess.PIPE, check=False).stdout)
    lines = cache(lambda name: site.read(name).split("\n"))
    reports = {}
    for finding in result["audits"][0]["findings"]:
        line = lines(finding["path"])[finding["line"] - 1]
        end = finding["end_column"] - 1 if finding["end_line"] == finding["line"] else None
        reports[finding["path"], line[finding["column"] - 1 : end]] = f"line {finding['line']}: {finding['message']}"
    return result["audits"][0]["details"]["links"], reports


def compare(site: Site, reports: dict[tuple[str, str], str]) -> dict[str, dict[tuple[str, str], str]]:
    """Sort the links that fail, and the reports, into kinds; each is keyed by file and destination."""
    candidates = defaultdict(list)
    for name, written in sorted(reports):
        path, fragment = split(written)
        candidates[name, fragment].append((written, path))
    rows: dict[str, dict[tuple[str, str], str]] = defaultdict(dict)
    matched = set()
    for link in dict.fromkeys(site.links()):
        if (verdict := site.judge(*link.target)) == "ok":
            continue
        hits = [
            (name, written)
            for name in site.parts(link.source)
            for written, path in candidates[name, link.target[1]]
            if site.leads_to(name, path, link)
        ]
        matched.update(hits)
        if verdict == "outside":
            rows["outside"][link.source, link.href] = link.url
            rows["unjudged"] |= {hit: reports[hit] for hit in hits}
        elif hits:
            rows["found"][hits[0]] = link.url
        elif writer := site.writer(link):
            rows["missed"][writer, link.href] = link.url
        else:
            rows["template"][link.source, link.href] = link.url
    built = {name for page in site.urls for name in site.parts(page)}
    for report in reports.keys() - matched:
        rows["false" if report[0] in built else "unjudged"][report] = reports[report]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bin", type=Path, required=True, help="the canonry program")
    parser.add_argument("source", type=Path, help="the project's folder")
    parser.add_argument("built", type=Path, help="the built site")
    parser.add_argument("base", nargs="?", default="/", help="the path that it is served at")
    parser.add_argument("--mdbook", metavar="DIR", help="the folder of SUMMARY.md, from the project's folder")
    parser.add_argument("--list", action="store_true", help="print each link and report that is not a match")
    args = parser.parse_args()

    site = Site(args.source, args.built, args.base.rstrip("/") + "/", args.mdbook)
    if not site.urls:
        parser.error("no built page has marked content")
    counts, reports = audit(args.bin, site)
    rows = compare(site, reports)
    totals = {
        "links": counts["total"],
        "unknown": counts["unknown"],
        "broken": len(rows["found"]) + len(rows["missed"]),
    }
    totals |= {kind: len(rows[kind]) for kind in ("found", "false", "template", "outside", "unjudged")}
    print(" ".join(f"{name}={count}" for name, count in totals.items()))
    if args.list:
        for kind in ("missed", "false", "template", "outside", "unjudged"):
            for (name, destination), note in sorted(rows[kind].items()):
                print(f"{kind} {name} {destination} ({note})")


if __name__ == "__main__":
    main()
