//! The entity registry, as far as it names content.

use canonry_model::Location;
use canonry_project::Project;
use canonry_syntax::text::{LineIndex, RelPath, Span};
use canonry_syntax::{DataFormat, Value};

use super::Name;
use crate::inputs::{GDD_FOLDER, KIND_FIELDS, REGISTRY, parse_data};
use crate::source::SourceLine;
use crate::words::{ContentType, Lexicon, Role, Token, has};

#[derive(Default)]
pub struct Registry {
    pub entries: Vec<Entry>,
    /// Where and why the file could not be used.
    pub problem: Option<(Location, String)>,
}

pub struct Entry {
    pub name: Name,
    /// `None` leaves it to what its GDD owns.
    pub content: Option<ContentType>,
    /// The GDD that it comes from, which need not exist; else the registry itself.
    pub gdd: RelPath,
}

impl Registry {
    pub fn read(project: &Project, lexicon: &Lexicon) -> Self {
        let Some(path) = project.tree.file(REGISTRY) else { return Self::default() };
        match entries(project, &path, lexicon) {
            Ok(entries) => Self { entries, problem: None },
            Err(problem) => Self { entries: Vec::new(), problem: Some(problem) },
        }
    }
}

fn entries(
    project: &Project,
    path: &RelPath,
    lexicon: &Lexicon,
) -> Result<Vec<Entry>, (Location, String)> {
    let text =
        project.tree.read(path).map_err(|error| (Location::file(path), error.to_string()))?;
    let root = parse_data(DataFormat::Yaml, &text)
        .map_err(|error| (Location::new(path, error.span), error.message))?;
    let lines = LineIndex::new(&text);
    let source =
        |span: Span| SourceLine { at: Location::new(path, span), line: lines.line(span.start()) };
    let lists = [("entities", None), ("items", Some(ContentType::Items))];
    let records = lists.into_iter().flat_map(|(key, content)| {
        root.get(key).map_or(&[][..], Value::items).iter().map(move |record| (record, content))
    });
    let entries = records.filter_map(|(record, content)| {
        let written = record.get("name").or(record.get("id"))?;
        let name = Name::new(written.as_str()?, source(written.span));
        Entry::of(record, name, content, lexicon)
    });
    Ok(entries.collect())
}

impl Entry {
    /// `None` for a record that is no piece of content. `content` is the type that its list gives it.
    fn of(
        record: &Value,
        mut name: Name,
        content: Option<ContentType>,
        lexicon: &Lexicon,
    ) -> Option<Self> {
        let field = |key| record.get(key).and_then(Value::as_str);
        let is_enum = record.get("members").or(record.get("values")).is_some();
        if is_enum || field("status").is_some_and(|x| has(&lexicon.tokens(x), Role::Dropped)) {
            return None;
        }
        name.aliases
            .extend(["id", "display_name"].into_iter().filter_map(field).map(str::to_owned));
        let named_type = |kind| lexicon.name_words(kind).iter().rev().find_map(Token::content);
        let content =
            content.or_else(|| KIND_FIELDS.into_iter().filter_map(field).find_map(named_type));
        let gdd = field("source").and_then(document).unwrap_or_else(|| name.source.at.path.clone());
        Some(Self { name, content, gdd })
    }
}

/// The path in `design/gdd/enemies.md#roster`, or that of a bare `enemies.md`.
fn document(source: &str) -> Option<RelPath> {
    let path = &source[..source.find(".md")? + ".md".len()];
    let folder = if path.contains('/') { RelPath::root() } else { RelPath::new(GDD_FOLDER) };
    folder.resolve(path.trim())
}
