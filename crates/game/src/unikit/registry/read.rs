//! From the text of `GD-IDS.yaml` to its rows, or to the reason why it has none.

use canonry_syntax::text::Span;
use canonry_syntax::{Data, DataError, DataFormat, Entry, Value};

use super::field_type::{Field, truth};
use super::spanned::Spanned;
use super::{
    Artifact, Detail, FieldType, Formula, Goal, Link, MODES, Problem, Registry, Row, SCALES,
    STAGES, Stage, Stat, Term, Unit, Via,
};
use crate::unikit::axis::Axis;
use crate::unikit::ids::{self, IdKind};

/// Each list's key, its rows' kind, and the list without which it is skipped.
const LISTS: &[(&str, IdKind, Option<&str>)] = &[
    ("pillars", IdKind::Pillar, None),
    ("systems", IdKind::System, None),
    ("flows", IdKind::Flow, None),
    ("events", IdKind::Event, Some("flows")),
    ("entities", IdKind::Entity, None),
    ("formulas", IdKind::Formula, None),
    ("terms", IdKind::Term, None),
    ("content_types", IdKind::ContentType, None),
    ("content", IdKind::Unit, Some("content_types")),
    ("resources", IdKind::Resource, None),
    ("tracks", IdKind::Track, None),
    ("knobs", IdKind::Knob, None),
];

pub enum Unusable {
    /// It is not YAML, or not a mapping.
    Broken(DataError),
    /// Its `version`, which is not 2.
    Version(Option<String>),
}

impl Registry {
    pub fn parse(text: &str) -> Result<Self, Unusable> {
        let file = Value::parse(DataFormat::Yaml, text).map_err(Unusable::Broken)?;
        if !matches!(file.data, Data::Map(_)) {
            let message = "it is not a mapping of `version` and lists".to_owned();
            return Err(Unusable::Broken(DataError {
                message,
                span: Span::at(0),
                past_limit: false,
            }));
        }
        let version = file.get("version");
        if version.and_then(Value::as_number) != Some(2.0) {
            return Err(Unusable::Version(version.and_then(Value::as_str).map(str::to_owned)));
        }

        let mut registry = Self::default();
        for entry in file.entries().iter().filter(|entry| !entry.value.is_blank()) {
            let Some(&(key, kind, needs)) = LISTS.iter().find(|list| list.0 == entry.key) else {
                continue;
            };
            if needs.is_some_and(|other| file.get(other).is_none_or(Value::is_blank)) {
                registry.kinds_unread.push(kind);
            } else {
                registry.read_list(key, kind, &entry.value, None);
            }
        }
        registry.link_unit_fields();
        Ok(registry)
    }

    fn read_list(&mut self, key: &str, kind: IdKind, list: &Value, flow: Option<(&str, bool)>) {
        let Data::List(items) = &list.data else {
            let message = format!("`{key}` must be a list of rows");
            self.problems.push(Problem { span: list.span, row: None, message });
            self.kinds_unread.push(kind);
            self.kinds_unread.extend((kind == IdKind::Flow).then_some(IdKind::Goal));
            return;
        };
        for (index, value) in items.iter().enumerate() {
            let Some(written) = value.get("id").and_then(text_of) else {
                let message = format!("a row of `{key}` has no `id`");
                self.problems.push(Problem { span: value.span, row: None, message });
                continue;
            };
            let mut row = RowReader::new(kind, written, value, &mut self.problems).read();
            if let (Detail::Goal(goal), Some((flow, is_deprecated))) = (&mut row.detail, flow) {
                (goal.flow, goal.is_first) = (flow.to_owned(), index == 0);
                row.deprecated |= is_deprecated;
            }
            self.add(row, value);
        }
    }

    fn add(&mut self, row: Row, value: &Value) {
        if self.by_id.contains_key(&row.id) {
            return self.repeats.push(row);
        }
        let (id, kind, is_deprecated) = (row.id.clone(), row.kind, row.deprecated);
        if !self.has_any(kind) {
            self.kinds_in_use.push(kind);
        }
        self.by_id.insert(id.clone(), self.rows.len());
        self.rows.push(row);
        if let (IdKind::Flow, Some(goals)) = (kind, value.get("goals").filter(|v| !v.is_blank())) {
            self.read_list("goals", IdKind::Goal, goals, Some((&id, is_deprecated)));
        }
    }

    /// Only the schema of its type says which of a unit's values are references.
    fn link_unit_fields(&mut self) {
        for index in 0..self.rows.len() {
            let row = &self.rows[index];
            let schema = row.link(Via::Type).and_then(|link| self.live(&link.id)?.artifact());
            let (Some(unit), Some(schema)) = (row.unit(), schema) else { continue };
            let links = |entry: &Entry| Some(references(schema.field(&entry.key)?, &entry.value));
            let links: Vec<_> = unit.fields.iter().filter_map(links).flatten().collect();
            self.rows[index].links.extend(links);
        }
    }
}

/// The values in `value` that `field` takes as references.
fn references(field: &Field, value: &Value) -> Vec<Link> {
    let leaves = field.kind.iter().flat_map(|kind| kind.leaves(value));
    leaves
        .filter(|(kind, leaf)| {
            matches!(kind, FieldType::Ref(_)) && kind.unmet_by(leaf, field).is_none()
        })
        .filter_map(|(_, leaf)| Some(link(Via::Ref, text_of(leaf)?)))
        .collect()
}

fn link(via: Via, written: Spanned<String>) -> Link {
    Link { via, id: ids::fold(&written.value), written }
}

fn text_of(value: &Value) -> Option<Spanned<String>> {
    let text = value.as_str().map(str::trim).filter(|text| !text.is_empty())?;
    Some(Spanned { value: text.to_owned(), span: value.span })
}

fn range_of(value: &Value) -> Option<[f64; 2]> {
    let [low, high] = value.items() else { return None };
    Some([low.as_number()?, high.as_number()?])
}

fn stat(key: &str, value: &Value) -> Option<Stat> {
    Some(Stat { key: key.to_owned(), value: value.as_number()?, span: value.span })
}

struct RowReader<'a> {
    row: Row,
    value: &'a Value,
    problems: &'a mut Vec<Problem>,
}

impl<'a> RowReader<'a> {
    fn new(
        kind: IdKind,
        written: Spanned<String>,
        value: &'a Value,
        problems: &'a mut Vec<Problem>,
    ) -> Self {
        let id =
            if kind == IdKind::Term { written.value.clone() } else { ids::fold(&written.value) };
        let row = Row {
            id,
            written,
            kind,
            name: None,
            deprecated: false,
            links: Vec::new(),
            stats: Vec::new(),
            detail: Detail::None,
            value: value.clone(),
            source: None,
            invalid_keys: Vec::new(),
        };
        Self { row, value, problems }
    }

    fn read(mut self) -> Row {
        let status = self.choice("status", &["active", "deprecated"]);
        self.row.deprecated = status.is_some_and(|status| status.value == "deprecated");
        self.row.name = self.text("name");
        self.row.source = self.text("source");
        match self.row.kind {
            IdKind::System => self.artifact(Axis::System),
            IdKind::Flow => self.artifact(Axis::Flow),
            IdKind::ContentType => self.artifact(Axis::Content),
            IdKind::Goal => self.goal(),
            IdKind::Formula => self.formula(),
            IdKind::Term => self.term(),
            IdKind::Unit => self.unit(),
            IdKind::Event => self.link("flow", Via::Flow),
            IdKind::Entity => _ = self.stats("attributes"),
            IdKind::Track => self.stat("tiers"),
            IdKind::Knob => self.stat("current"),
            IdKind::Pillar | IdKind::Resource | IdKind::Criterion => {}
        }
        self.row
    }

    fn artifact(&mut self, axis: Axis) {
        let stage = match self.choice("doc_status", STAGES) {
            Some(name) => Stage::named(&name.value),
            None => (!self.row.is_invalid("doc_status")).then_some(Stage::NotStarted),
        };
        let version = self.whole_number("version").map(|version| version.value);
        let (mut is_implemented, mut tier, mut fields) = (false, None, Vec::new());
        let class = match axis {
            Axis::System => {
                self.links("implements", Via::Implements);
                self.links("depends_on", Via::DependsOn);
                is_implemented = self.text("implemented_version").is_some();
                tier = self.text("tier");
                self.spanned_text("category")
            }
            Axis::Flow => {
                self.links("depends_on", Via::DependsOn);
                self.choice("mode", MODES)
            }
            Axis::Content => {
                self.link("belongs_to", Via::BelongsTo);
                fields = self.fields();
                self.choice("scale", SCALES)
            }
        };
        let artifact = Artifact { axis, stage, version, is_implemented, tier, class, fields };
        self.row.detail = Detail::Artifact(artifact);
    }

    fn fields(&mut self) -> Vec<Field> {
        let mut fields = Vec::new();
        for value in self.get("fields").map_or(&[][..], Value::items) {
            let Some(name) = value.get("name").and_then(text_of) else {
                self.reject("fields", value.span, "a list of rows that each have a `name`");
                continue;
            };
            let values = value.get("values").map_or(&[][..], Value::items);
            let field = Field {
                name,
                kind: value.get("type").and_then(text_of).map(|kind| FieldType::parse(&kind.value)),
                range: value.get("range").and_then(range_of),
                values: values.iter().filter_map(text_of).map(|text| text.value).collect(),
            };
            self.row
                .links
                .extend(value.get("default").into_iter().flat_map(|v| references(&field, v)));
            fields.push(field);
        }
        fields
    }

    fn goal(&mut self) {
        self.links("targets", Via::Targets);
        let mut flag = |key| self.typed(key, "`true` or `false`", |value| truth(value.as_str()?));
        let (terminal, critical) = (flag("terminal"), flag("critical"));
        let summary = self.text("summary");
        let goal = Goal { flow: String::new(), is_first: false, summary, terminal, critical };
        self.row.detail = Detail::Goal(goal);
    }

    fn formula(&mut self) {
        let range = |value: &Value| Some(Spanned { value: range_of(value)?, span: value.span });
        let output_range = self.get("output_range").and_then(range);
        let expression = self.spanned_text("expression");
        self.row.detail = Detail::Formula(Formula { expression, output_range });
    }

    fn term(&mut self) {
        let canonical = self.text("canonical").or_else(|| self.row.name.clone());
        self.row.detail = Detail::Term(Term {
            canonical: canonical.unwrap_or_else(|| self.row.id.clone()),
            translation: self.text("translation"),
            aliases: self.texts("forbidden_aliases"),
        });
    }

    fn unit(&mut self) {
        self.link("type", Via::Type);
        self.row.detail = Detail::Unit(Unit {
            kind: self.spanned_text("kind"),
            count: self.whole_number("count"),
            has_spec: self.get("spec").is_some(),
            fields: self.stats("fields").to_vec(),
        });
    }

    fn get(&self, key: &str) -> Option<&'a Value> {
        self.value.get(key).filter(|value| !value.is_blank())
    }

    fn reject(&mut self, key: &'static str, span: Span, wanted: &str) {
        let found = self.get(key).and_then(Value::as_str).map(|text| format!(", not `{text}`"));
        let (id, found) = (self.row.id.clone(), found.unwrap_or_default());
        let message = format!("`{key}` of {id} must be {wanted}{found}");
        self.problems.push(Problem { span, row: Some(id), message });
        self.row.invalid_keys.push(key);
    }

    /// The value of `key` if it is set. One that `convert` refuses is a problem.
    fn typed<T>(
        &mut self,
        key: &'static str,
        wanted: &str,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Option<T> {
        let value = self.get(key)?;
        let converted = convert(value);
        if converted.is_none() {
            self.reject(key, value.span, wanted);
        }
        converted
    }

    fn spanned_text(&mut self, key: &'static str) -> Option<Spanned<String>> {
        self.typed(key, "a single value", |value| match value.items() {
            [only] => text_of(only),
            _ => None,
        })
    }

    fn text(&mut self, key: &'static str) -> Option<String> {
        self.spanned_text(key).map(|text| text.value)
    }

    fn texts(&mut self, key: &'static str) -> Vec<Spanned<String>> {
        let all =
            |list: &Value| list.items().iter().filter(|v| !v.is_blank()).map(text_of).collect();
        self.typed(key, "a list of single values", all).unwrap_or_default()
    }

    fn choice(&mut self, key: &'static str, choices: &[&str]) -> Option<Spanned<String>> {
        let chosen = |value| text_of(value).filter(|text| choices.contains(&text.value.as_str()));
        self.typed(key, &format!("one of {}", choices.join(", ")), chosen)
    }

    fn whole_number(&mut self, key: &'static str) -> Option<Spanned<u64>> {
        self.typed(key, "a whole number", |value| {
            let number = value.as_number().filter(|n| *n >= 0.0 && n.fract() == 0.0)?;
            Some(Spanned { value: number as u64, span: value.span })
        })
    }

    fn link(&mut self, key: &'static str, via: Via) {
        let text = self.spanned_text(key);
        self.row.links.extend(text.map(|text| link(via, text)));
    }

    fn links(&mut self, key: &'static str, via: Via) {
        let texts = self.texts(key);
        self.row.links.extend(texts.into_iter().map(|text| link(via, text)));
    }

    fn stat(&mut self, key: &str) {
        self.row.stats.extend(self.get(key).and_then(|value| stat(key, value)));
    }

    /// Keeps the numbers of the mapping at `key`, and returns all of it.
    fn stats(&mut self, key: &'static str) -> &'a [Entry] {
        let mapping = |value: &'a Value| Some(value.entries()).filter(|all| !all.is_empty());
        let entries = self.typed(key, "a mapping", mapping).unwrap_or_default();
        self.row.stats.extend(entries.iter().filter_map(|entry| stat(&entry.key, &entry.value)));
        entries
    }
}
