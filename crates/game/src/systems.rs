//! The systems of a game: which there are, which document describes each, and what waits for it.

use anyhow::bail;
use canonry_model::Location;
use canonry_syntax::text::{RelPath, fold_case, nearest};
use regex::regex;
use rustc_hash::FxHashMap;

use crate::studio::{Status, readings};

pub struct System {
    pub name: String,
    /// What other rows may call it instead: `#3`, `SYS-tides`.
    pub code: String,
    /// As it is written.
    pub priority: Option<String>,
    pub status: Option<Status>,
    /// The paths that its row gives, as they are written.
    pub documents: Vec<String>,
    /// As it is written.
    pub depends_on: String,
    /// The positions of the systems that depend on this one.
    pub dependents: Vec<usize>,
    /// Its row.
    pub at: Location,
}

impl System {
    pub(crate) fn at(at: Location) -> Self {
        Self {
            name: String::new(),
            code: String::new(),
            priority: None,
            status: None,
            documents: Vec::new(),
            depends_on: String::new(),
            dependents: Vec::new(),
            at,
        }
    }

    fn stems(&self) -> impl Iterator<Item = String> {
        let paths = self.documents.iter().flat_map(|written| readings(written));
        paths.map(|path| fold_case(RelPath::new(path).stem()))
    }
}

/// A *position* is an index of `all`. Where two systems share a key, the first has it.
#[derive(Default)]
pub struct Systems {
    pub all: Vec<System>,
    by_stem: FxHashMap<String, usize>,
    /// One for each of the two [`keys`].
    by_name: [FxHashMap<String, usize>; 2],
}

impl Systems {
    pub(crate) fn new(all: Vec<System>) -> Self {
        let mut systems = Self::default();
        let mut by_any = FxHashMap::default();
        for (position, system) in all.iter().enumerate() {
            for stem in system.stems() {
                by_any.entry(key(&stem)).or_insert(position);
                systems.by_stem.entry(stem).or_insert(position);
            }
            for (by_name, name) in systems.by_name.iter_mut().zip(keys(&system.name)) {
                by_any.entry(name.clone()).or_insert(position);
                by_name.entry(name).or_insert(position);
            }
            let code = &system.code;
            let code = if code.starts_with('#') { code.clone() } else { key(code) };
            by_any.entry(code).or_insert(position);
        }
        by_any.remove("");
        systems.all = all;
        for waiting in 0..systems.all.len() {
            for needed in named_in(&systems.all[waiting].depends_on, &by_any) {
                let dependents = &mut systems.all[needed].dependents;
                if needed != waiting && dependents.last() != Some(&waiting) {
                    dependents.push(waiting);
                }
            }
        }
        systems
    }

    /// The position of the system that a document describes.
    pub fn of(&self, document: &RelPath, title: Option<&str>) -> Option<usize> {
        let stem = fold_case(document.stem());
        let by_stem = self.by_stem.get(&stem).copied();
        by_stem.or_else(|| self.named(&stem)).or_else(|| self.named(title?))
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        let mut forms =
            keys(name).into_iter().zip(&self.by_name).filter(|(key, _)| !key.is_empty());
        forms.find_map(|(key, by_name)| by_name.get(&key).copied())
    }

    /// The system and the document that a user means by `name`; at least one of the two.
    pub fn select(
        &self,
        name: &str,
        documents: &[RelPath],
    ) -> anyhow::Result<(Option<usize>, Option<RelPath>)> {
        let typed = RelPath::new(name);
        let wanted = key(if typed.is_markdown() { typed.stem() } else { name });
        let document = documents.iter().find(|path| key(path.stem()) == wanted).cloned();
        let system = self.named(name).or_else(|| self.of(document.as_ref()?, None));
        if system.is_some() || document.is_some() {
            return Ok((system, document));
        }
        let names = self.all.iter().map(|system| system.name.as_str());
        let names: Vec<&str> = names.chain(documents.iter().map(RelPath::stem)).collect();
        let likeness = |other: &str| strsim::jaro_winkler(&wanted, &key(other));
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

/// The name as it is compared, and the same without what it has in parentheses.
pub(crate) fn keys(name: &str) -> [String; 2] {
    let parentheses = regex!(r"[(（]([^()（）]*)[)）]");
    [key(name), key(&parentheses.replace_all(name, ""))]
}
