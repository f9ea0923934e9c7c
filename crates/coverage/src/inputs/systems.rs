//! The systems index as people write it: which systems there are, how pressing each is, which GDD
//! describes it, and what waits for it.

use anyhow::bail;
use canonry_syntax::text::{RelPath, fold_case, nearest};
use canonry_syntax::{BlockKind, Document, Node, Table, TableRow};
use regex::regex;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::words::{Lexicon, Milestone, Role, Token, TokenKind, has};

#[derive(Clone, Debug, Default)]
pub struct System {
    pub name: String,
    /// As the index writes it.
    pub priority: Option<String>,
    pub milestone: Milestone,
    /// The names of the systems that depend on this one.
    pub blocks: Vec<String>,
    /// Its place in the index; `None` if it is not listed.
    pub position: Option<usize>,
}

impl System {
    pub fn unlisted(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn is_due_first(&self) -> bool {
        matches!(self.milestone, Milestone::Mvp | Milestone::VerticalSlice)
    }
}

#[derive(Default)]
pub struct Systems(Vec<Listed>);

#[derive(Default)]
struct Listed {
    system: System,
    /// The name as it is compared, and the same without what it has in parentheses.
    keys: [String; 2],
    number: String,
    /// The stems of the documents that it names, in lower case.
    docs: Vec<String>,
    depends_on: String,
}

/// The one system that the user asked for.
pub struct Selection {
    system: Option<usize>,
    gdd: Option<RelPath>,
}

impl Selection {
    pub fn holds(&self, system: &System, gdd: &RelPath) -> bool {
        self.system.is_some() && self.system == system.position || self.gdd.as_ref() == Some(gdd)
    }
}

impl Systems {
    pub fn read(doc: &Document, lexicon: &Lexicon) -> Self {
        let mut listed: Vec<Listed> = Vec::new();
        let mut seen = FxHashSet::default();
        for table in doc.nodes().filter_map(Node::as_table) {
            // `Combat (land)` and `Combat (sea)` are two systems, and a later `Combat` is neither.
            let Some(columns) = Columns::of(&table, lexicon) else { continue };
            let mut rows: Vec<_> =
                table.rows.iter().filter_map(|row| columns.read(row, lexicon)).collect();
            rows.retain(|row| !seen.contains(&row.keys[1]));
            seen.extend(rows.iter().map(|row| row.keys[1].clone()));
            listed.extend(rows);
        }
        if listed.is_empty() {
            let items = doc.nodes().filter(|node| node.kind() == BlockKind::Item);
            listed.extend(items.filter_map(|item| from_item(item, lexicon)));
        }
        for (position, each) in listed.iter_mut().enumerate() {
            each.system.position = Some(position);
        }
        let mut systems = Self(listed);
        systems.link();
        systems
    }

    /// Tells each system which others wait for it.
    fn link(&mut self) {
        let mut by_key = FxHashMap::default();
        for (position, each) in self.0.iter().enumerate() {
            let (stems, number) =
                (each.docs.iter().map(|stem| key(stem)), format!("#{}", each.number));
            for name in each.keys.iter().cloned().chain(stems).chain([number]) {
                by_key.entry(name).or_insert(position);
            }
        }
        by_key.remove("");
        for waiting in 0..self.0.len() {
            let name = self.0[waiting].system.name.clone();
            for needed in named_in(&self.0[waiting].depends_on, &by_key) {
                let blocks = &mut self.0[needed].system.blocks;
                if needed != waiting && blocks.last() != Some(&name) {
                    blocks.push(name.clone());
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The system that a GDD describes. One that the index does not list is named by its title.
    pub fn of(&self, gdd: &RelPath, title: Option<&str>) -> System {
        let stem = fold_case(gdd.stem());
        (self.0.iter().find(|each| each.docs.contains(&stem)))
            .or_else(|| self.named(&stem))
            .or_else(|| self.named(title?))
            .map_or_else(|| System::unlisted(title.unwrap_or(gdd.stem())), |x| x.system.clone())
    }

    fn named(&self, name: &str) -> Option<&Listed> {
        let keys = keys(name);
        (0..2).find_map(|form| {
            self.0.iter().find(|each| !keys[form].is_empty() && each.keys[form] == keys[form])
        })
    }

    /// The system that `name` means, by its name in the index or by the stem of a GDD.
    pub fn select(&self, name: &str, gdds: &[RelPath]) -> anyhow::Result<Selection> {
        let typed = RelPath::new(name);
        let stem = if typed.is_markdown() { typed.stem() } else { name };
        let gdd = gdds.iter().find(|gdd| key(gdd.stem()) == key(stem)).cloned();
        let system = (self.named(name).and_then(|listed| listed.system.position))
            .or_else(|| self.of(gdd.as_ref()?, None).position);
        if system.is_some() || gdd.is_some() {
            return Ok(Selection { system, gdd });
        }
        let names = self.0.iter().map(|each| each.system.name.as_str());
        let names: Vec<&str> = names.chain(gdds.iter().map(RelPath::stem)).collect();
        let likeness = |other: &str| strsim::jaro_winkler(&key(name), &key(other));
        let likest = names.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        match nearest(name, names.iter().copied()).or(likest) {
            Some(nearest) => bail!("no system is named `{name}`; the nearest is `{nearest}`"),
            None => bail!("no system is named `{name}`"),
        }
    }
}

/// The positions of the systems that a `Depends On` cell names, by name or by number.
fn named_in(cell: &str, by_key: &FxHashMap<String, usize>) -> Vec<usize> {
    let mut named = Vec::new();
    for part in cell.split([',', '，', '、', ';', '\n', '+']) {
        // `Health/Damage` is one system if the index has it, and otherwise two.
        let is_one = keys(part).iter().any(|name| by_key.contains_key(name));
        let names = if is_one { vec![part] } else { regex!(r"[/&]| and ").split(part).collect() };
        named.extend(names.into_iter().flat_map(keys));
        let numbers = regex!(r"#\s?(\d+)|^\s*(\d+)\b").captures_iter(part);
        named.extend(numbers.map(|found| format!("#{}", found.extract::<1>().1[0])));
    }
    named.iter().filter_map(|name| by_key.get(name).copied()).collect()
}

fn key(name: &str) -> String {
    let not_name = regex!(r"system|系统|[\W_]");
    not_name.replace_all(&fold_case(name), "").into_owned()
}

fn keys(name: &str) -> [String; 2] {
    let parentheses = regex!(r"[(（]([^()（）]*)[)）]");
    [key(name), key(&parentheses.replace_all(name, ""))]
}

/// Where a table of systems has what.
struct Columns {
    name: Option<usize>,
    number: Option<usize>,
    priority: Option<usize>,
    is_mvp: Option<usize>,
    doc: Option<usize>,
    depends_on: Option<usize>,
}

impl Columns {
    /// `None` for a table that lists no systems with their priorities.
    fn of(table: &Table<Node>, lexicon: &Lexicon) -> Option<Self> {
        let titles: Vec<Vec<Token>> =
            table.header.cells.iter().map(|cell| lexicon.tokens(&cell.plain().text)).collect();
        let column = |is: &dyn Fn(&[Token]) -> bool| titles.iter().position(|title| is(title));
        // A `Tier` column may hold layers, beside a `Priority` column that holds the milestones.
        let ranks = |&column: &usize| has(&titles[column], Role::PriorityColumn);
        let lacks_milestones = |&column: &usize| {
            table.rows.iter().all(|row| milestone(&text(row, Some(column)), lexicon).is_none())
        };
        let columns = Self {
            name: column(&|title| {
                matches!(title, [first, rest @ ..] if first.is(Role::SystemColumn)
                    && rest.iter().all(|word| word.shape != TokenKind::Word))
            }),
            number: column(&|title| matches!(title, [only] if only.is_mark("#"))),
            priority: (0..titles.len()).filter(ranks).min_by_key(lacks_milestones),
            is_mvp: column(&|title| {
                title.first().is_some_and(|word| word.meaning.milestone == Some(Milestone::Mvp))
            }),
            doc: column(&|title| has(title, Role::DocColumn)),
            depends_on: column(&|title| has(title, Role::DependsColumn)),
        };
        (columns.name.is_some() && columns.priority.or(columns.is_mvp).is_some()).then_some(columns)
    }

    fn read(&self, row: &TableRow<Node>, lexicon: &Lexicon) -> Option<Listed> {
        let in_mvp =
            lexicon.tokens(&text(row, self.is_mvp)).first().is_some_and(|x| x.is(Role::Yes));
        let priority = if in_mvp { "MVP".to_owned() } else { text(row, self.priority) };
        let naming = [self.doc, self.name].into_iter().filter_map(|at| row.cells.get(at?));
        let bare_stem = fold_case(RelPath::new(text(row, self.doc)).stem());
        Some(Listed {
            docs: naming.flat_map(|cell| documents(cell.source())).chain([bare_stem]).collect(),
            number: text(row, self.number),
            depends_on: text(row, self.depends_on),
            ..listed(&text(row, self.name), &priority, lexicon)?
        })
    }
}

/// Empty if there is no such cell.
fn text(row: &TableRow<Node>, column: Option<usize>) -> String {
    let cell = column.and_then(|column| row.cells.get(column));
    cell.map(|cell| cell.plain().text.trim().to_owned()).unwrap_or_default()
}

/// `- Enemies (MVP)`, or `- Enemies — MVP`.
fn from_item(item: Node, lexicon: &Lexicon) -> Option<Listed> {
    let line = item.children().next()?;
    let text = line.plain().text;
    let end = text.find(['(', '（', ':', '：', '—', '–']).or(text.find(" - "));
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    let tokens = lexicon.tokens(rest);
    let priority = tokens.iter().find(|token| token_milestone(token).is_some());
    let priority = priority.map_or("", |token| &rest[token.range.clone()]);
    Some(Listed { docs: documents(line.source()), ..listed(name, priority, lexicon)? })
}

fn listed(name: &str, priority: &str, lexicon: &Lexicon) -> Option<Listed> {
    let decoration = regex!(r"(?i)\*|[(（]inferred[)）]");
    let name = decoration.replace_all(name, "").trim().to_owned();
    let keys = keys(&name);
    let system = System {
        name,
        priority: priority.contains(char::is_alphanumeric).then(|| priority.to_owned()),
        milestone: milestone(priority, lexicon).unwrap_or_default(),
        ..System::default()
    };
    (!keys[0].is_empty()).then(|| Listed { system, keys, ..Listed::default() })
}

fn documents(source: &str) -> Vec<String> {
    let file_name = regex!(r"(?i)([\w.-]+)\.md\b");
    file_name.captures_iter(source).map(|found| fold_case(&found[1])).collect()
}

fn milestone(priority: &str, lexicon: &Lexicon) -> Option<Milestone> {
    lexicon.tokens(priority).iter().find_map(token_milestone)
}

fn token_milestone(token: &Token) -> Option<Milestone> {
    token.meaning.milestone.or(token.is(Role::Pressing).then_some(Milestone::VerticalSlice))
}
