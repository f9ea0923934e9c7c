// Filters the findings and shows them a page at a time. Their text only ever becomes text nodes.

const PAGE = 100;
const [data, filters, count, list, more] = ["data", "filters", "count", "list", "more"].map(
  (id) => document.getElementById(id),
);
const folded = (text) => text.normalize().toLowerCase();
const findings = JSON.parse(data.textContent).map(
  ([severity, rule, path, line, column, message, excerpt, notes, inVault]) => (
    { severity, rule, path, line, column, message, excerpt, notes, inVault, searched: folded(path) }
  ),
);
let matching = [];
let shown = 0;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const spelledOut = (character) =>
  `‹U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}›`;
// Controls could reorder the text around them. Within a mark, whatever cannot be seen is the point.
const plain = (text) => text.replace(/(?!\t)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, spelledOut);
const revealed = (text) => plain(text).replace(/[\p{Cf}\u00a0]/gu, spelledOut);

function prose(text) {
  const parts = plain(text).split(/`([^`]+)`/);
  return parts.map((part, index) => (index % 2 ? element("code", "", part) : part));
}

function snippet([before, marked, after]) {
  return element("pre", "", plain(before), element("mark", "", revealed(marked)), plain(after));
}

function obsidianLink(inVault) {
  const [vault, file] = inVault.map(encodeURIComponent);
  const href = `obsidian://open?vault=${vault}&file=${file}`;
  return Object.assign(element("a", "place", "Open in Obsidian"), { href });
}

function article({ severity, rule, line, column, message, excerpt, notes, inVault }) {
  const button = element("button", "rule", rule);
  Object.assign(button, { value: rule, title: "Show only this rule, and why it matters" });
  const place = element("span", "place", `${line}:${column}`);
  const opener = inVault ? [obsidianLink(inVault)] : [];
  const made = element(
    "article",
    severity,
    element("p", "facts", element("span", "pill", severity), button, place, ...opener),
    element("p", "message", ...prose(message)),
    ...(excerpt ? [snippet(excerpt)] : []),
    ...notes.map(([kind, text]) => element("p", "note", element("b", "", kind), ...prose(text))),
  );
  made.tabIndex = -1;
  return made;
}

function showMore() {
  for (const finding of matching.slice(shown, shown + PAGE)) {
    if (finding.path !== matching[shown - 1]?.path) {
      list.append(element("div", "card", element("h3", "", plain(finding.path))));
    }
    list.lastChild.append(article(finding));
    shown += 1;
  }
  more.hidden = shown === matching.length;
  const [some, all] = [shown, matching.length].map((number) => number.toLocaleString("en"));
  const none = findings.length ? "No finding matches these filters." : "No findings in what was assessed.";
  count.textContent = shown ? `Showing ${some} of ${all}` : none;
}

function applyFilters() {
  const chosen = new FormData(filters);
  const [severities, rule] = [chosen.getAll("severity"), chosen.get("rule")];
  const path = folded(chosen.get("path").trim());
  const inPath = findings.filter((each) => each.searched.includes(path));
  const ofRule = inPath.filter((each) => !rule || each.rule === rule);
  const ofSeverity = inPath.filter((each) => severities.includes(each.severity));
  matching = ofRule.filter((each) => severities.includes(each.severity));

  // Each choice shows how many findings it would give beside the other filters.
  const bySeverity = Map.groupBy(ofRule, (each) => each.severity);
  const byRule = Map.groupBy(ofSeverity, (each) => each.rule);
  const size = (groups, key) => (groups.get(key)?.length ?? 0).toLocaleString("en");
  for (const box of filters.elements.severity) {
    box.parentNode.querySelector("small").textContent = size(bySeverity, box.value);
  }
  for (const option of [...filters.elements.rule.options].slice(1)) {
    option.text = `${option.value} (${size(byRule, option.value)})`;
  }
  for (const about of document.querySelectorAll(".about")) {
    about.hidden = about.dataset.rule !== rule;
  }
  list.replaceChildren();
  shown = 0;
  showMore();
}

filters.addEventListener("submit", (event) => event.preventDefault());
filters.addEventListener("input", () => {
  applyFilters();
  if (count.getBoundingClientRect().top < 0) filters.parentNode.scrollIntoView();
});
more.addEventListener("click", () => {
  const firstNew = shown;
  showMore();
  list.querySelectorAll("article")[firstNew].focus();
});
list.addEventListener("click", ({ target }) => {
  if (!target.matches(".rule")) return;
  filters.elements.rule.value = target.value;
  filters.elements.rule.focus();
  filters.dispatchEvent(new Event("input"));
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === filters.elements.path) return;
  event.preventDefault();
  filters.elements.path.focus();
});
// After a reload the browser puts the filters back as they were, and only then shows the page.
window.addEventListener("pageshow", applyFilters);
