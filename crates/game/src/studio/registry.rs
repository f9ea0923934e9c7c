//! `entities.yaml`: the entities, items, formulas and constants that documents share.

use canonry_model::Location;
use canonry_project::Project;
use canonry_syntax::text::{LineIndex, RelPath};
use canonry_syntax::{Data, DataFormat, Entry, Value};

use super::{Citation, GDD_FOLDER, REGISTRY, paths};
use crate::status_words::is_dropped;
use crate::{DesignValue, KIND_FIELDS, RegisteredPiece, SourceLine, parse_data};

const BOOKKEEPING: [&str; 9] =
    ["name", "id", "status", "source", "referenced_by", "added", "revised", "notes", "version"];

/// Without what is deprecated.
#[derive(Default)]
pub struct Registry {
    pub entries: Vec<RegistryEntry>,
    pub pieces: Vec<RegisteredPiece>,
    /// Where and why the file could not be used.
    pub problem: Option<(Location, String)>,
}

pub struct RegistryEntry {
    pub name: String,
    /// The document that owns it.
    pub source: Option<Citation>,
    pub referenced_by: Vec<Citation>,
    /// The value of a constant, or the attributes of an entity or an item.
    pub values: Vec<DesignValue>,
}

impl RegistryEntry {
    pub fn documents(&self) -> impl Iterator<Item = &Citation> {
        self.source.iter().chain(&self.referenced_by)
    }
}

impl Registry {
    pub fn read(project: &Project) -> Self {
        let Some(path) = project.tree.file(REGISTRY) else { return Self::default() };
        Self::at(project, &path)
            .unwrap_or_else(|problem| Self { problem: Some(problem), ..Self::default() })
    }

    fn at(project: &Project, path: &RelPath) -> Result<Self, (Location, String)> {
        let text =
            project.tree.read(path).map_err(|error| (Location::file(path), error.to_string()))?;
        let root = parse_data(DataFormat::Yaml, &text)
            .map_err(|error| (Location::new(path, error.span), error.message))?;
        let reader = Reader { path, text: &text, lines: LineIndex::new(&text) };
        let mut registry = Self::default();
        for list in ["entities", "items", "formulas", "constants"] {
            for record in root.get(list).map_or(&[][..], Value::items) {
                reader.add(list, record, &mut registry);
            }
        }
        Ok(registry)
    }
}

struct Reader<'a> {
    path: &'a RelPath,
    text: &'a str,
    lines: LineIndex<'a>,
}

impl Reader<'_> {
    fn add(&self, list: &str, record: &Value, registry: &mut Registry) {
        let field = |key| record.get(key).and_then(Value::as_str);
        let Some(written) = record.get("name").or(record.get("id")) else { return };
        let Some(name) = written.as_str() else { return };
        if field("status").is_some_and(is_dropped) {
            return;
        }
        let attributes = record.get("attributes").map_or(&[][..], Value::entries);
        let facts = record.entries().iter().filter(|it| !BOOKKEEPING.contains(&it.key.as_str()));
        let facts: Vec<&Entry> = facts.chain(attributes).collect();
        let values = match list {
            "formulas" => Vec::new(),
            "constants" => {
                Vec::from_iter(record.get("value").and_then(|it| self.value(None, name, it)))
            }
            _ => facts.iter().filter_map(|it| self.value(Some(name), &it.key, &it.value)).collect(),
        };
        let source = record.get("source").and_then(|value| self.citation(value));

        let is_enum = record.get("members").or(record.get("values")).is_some();
        if matches!(list, "entities" | "items") && !is_enum {
            let of_list = if list == "items" { Some(list) } else { None };
            let kinds = of_list.into_iter().chain(KIND_FIELDS.into_iter().filter_map(field));
            let words = facts.iter().filter_map(|it| it.value.as_str());
            registry.pieces.push(RegisteredPiece {
                name: name.to_owned(),
                aliases: ["id", "display_name"]
                    .into_iter()
                    .filter_map(field)
                    .map(str::to_owned)
                    .collect(),
                kinds: kinds.map(str::to_owned).collect(),
                traits: words.filter(|it| !it.contains(' ')).map(str::to_owned).collect(),
                document: source.as_ref().and_then(|source| document(&source.text)),
                source: SourceLine::new(self.path, &self.lines, written.span),
            });
        }
        let users = record.get("referenced_by").map_or(&[][..], Value::items);
        let referenced_by = users.iter().filter_map(|value| self.citation(value)).collect();
        registry.entries.push(RegistryEntry {
            name: name.to_owned(),
            source,
            referenced_by,
            values,
        });
    }

    fn value(&self, owner: Option<&str>, name: &str, value: &Value) -> Option<DesignValue> {
        let Data::Number(_) = value.data else { return None };
        Some(DesignValue {
            owner: owner.map(str::to_owned),
            name: name.to_owned(),
            written: value.as_number()?.to_string(),
            safe_range: None,
            source: SourceLine::new(self.path, &self.lines, value.span),
        })
    }

    /// The path in `design/gdd/enemies.md#roster`.
    fn citation(&self, value: &Value) -> Option<Citation> {
        let written = paths::in_value(self.text, value.span);
        Some(written.iter().find(|path| path.is_markdown())?.cited(self.text))
    }
}

/// A bare `enemies.md` is a GDD.
fn document(written: &str) -> Option<RelPath> {
    let folder = if written.contains('/') { RelPath::root() } else { RelPath::new(GDD_FOLDER) };
    folder.resolve(written)
}
