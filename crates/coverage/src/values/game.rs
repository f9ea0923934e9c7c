//! The named numbers of the game: in its code, its data and its scenes.

use aho_corasick::AhoCorasick;
use canonry_game::{SourceLine, parse_data};
use canonry_project::Project;
use canonry_syntax::text::{LineIndex, RelPath, Span};
use canonry_syntax::{Data, DataFormat, Value};
use regex::{Regex, regex};

use crate::code;
use crate::pieces::FileFormat;

const CODE: [&str; 7] = ["gd", "cs", "js", "mjs", "jsx", "ts", "tsx"];
/// So many keys out, a name no longer says whose a number is.
const MOST_OWNERS: usize = 3;

/// Where a number stands. The game runs with the earliest of these that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Data,
    /// Beside a script's fields it has the engine's own properties, whose names mean other things.
    Scene,
    /// A constant, or the default of a field.
    Setup,
    /// Any other assignment.
    Running,
}

#[derive(Clone, Debug)]
pub struct GameValue {
    pub name: String,
    /// The names of the objects that it is in.
    pub owners: Vec<String>,
    pub written: String,
    /// Without its sign, which is a matter of which way an axis points.
    pub value: f64,
    pub origin: Origin,
    pub source: SourceLine,
}

/// The numbers of a file whose names hold one of the `wanted` words.
pub fn values_in(project: &Project, path: &RelPath, wanted: &AhoCorasick) -> Vec<GameValue> {
    let read: fn(&mut Reader) = match &*path.extension().to_ascii_lowercase() {
        _ if path.has_extension(&CODE) => |it| it.code(),
        _ if data_format(path).is_some() => |it| it.data(),
        "tres" => |it| it.fields(godot_field(), Origin::Data),
        "tscn" => |it| it.fields(godot_field(), Origin::Scene),
        "asset" => |it| it.fields(unity_field(), Origin::Data),
        "prefab" | "unity" => |it| it.fields(unity_field(), Origin::Scene),
        _ => return Vec::new(),
    };
    // An asset may well be binary. What is not read is not compared, and the count shows it.
    let Ok(text) = project.tree.read(path) else { return Vec::new() };
    let lines = LineIndex::new(&text);
    let mut reader = Reader { path, text: &text, lines, wanted, found: Vec::new() };
    read(&mut reader);
    reader.found
}

fn data_format(path: &RelPath) -> Option<DataFormat> {
    match FileFormat::of(path)? {
        FileFormat::Structured(format) => Some(format),
        _ => None,
    }
}

fn godot_field() -> &'static Regex {
    regex!(r#"(?mR)^"?([A-Za-z0-9_]+)"?(?: =|:) (-?[0-9][0-9.e-]*),?$"#)
}

/// A field, or a prefab's override of one.
fn unity_field() -> &'static Regex {
    regex!(
        r"(?mR)^ +(?:propertyPath: ([A-Za-z0-9_]+)\s+value|(?:- )?<?([A-Za-z0-9_]+)(?:>k__BackingField)?): (-?[0-9][0-9.e-]*)$"
    )
}

struct Reader<'a> {
    path: &'a RelPath,
    text: &'a str,
    lines: LineIndex<'a>,
    wanted: &'a AhoCorasick,
    found: Vec<GameValue>,
}

impl Reader<'_> {
    fn add(&mut self, name: &str, owners: &[&str], span: Span, value: f64, origin: Origin) {
        if self.wanted.is_match(name) {
            self.found.push(GameValue {
                name: name.to_owned(),
                owners: owners.iter().map(|&owner| owner.to_owned()).collect(),
                written: self.text.get(span.range()).unwrap_or_default().to_owned(),
                value: value.abs(),
                origin,
                source: SourceLine::new(self.path, &self.lines, span),
            });
        }
    }

    fn code(&mut self) {
        let text = self.text;
        for it in code::constants(&code::tokens(self.path, text)) {
            // A default of zero waits to be filled in.
            let origin =
                if it.is_setup && it.value != 0.0 { Origin::Setup } else { Origin::Running };
            let digits = Span::of(it.written, text);
            let span = it.sign.map_or(digits, |sign| Span::of(sign, text).joined(digits));
            self.add(it.name, &it.owners, span, it.value, origin);
        }
    }

    fn fields(&mut self, field: &Regex, origin: Origin) {
        for found in field.captures_iter(self.text) {
            let [name, number] = found.extract().1;
            if let Ok(value) = number.parse() {
                self.add(name, &[], Span::of(number, self.text), value, origin);
            }
        }
    }

    fn data(&mut self) {
        if let Some(format) = data_format(self.path)
            && let Ok(root) = parse_data(format, self.text)
        {
            self.within(&root, &[]);
        }
    }

    /// `owners` has the innermost first. Parsing limits how deep this goes.
    fn within(&mut self, value: &Value, owners: &[&str]) {
        if let Data::List(items) = &value.data {
            return items.iter().for_each(|item| self.within(item, owners));
        }
        let ids = ["id", "name"].into_iter().filter_map(|key| value.get(key)?.as_str());
        let owners: Vec<&str> = ids.chain(owners.iter().copied().take(MOST_OWNERS)).collect();
        for entry in value.entries() {
            match (&entry.value.data, entry.value.as_number()) {
                (Data::Number(_), Some(number)) => {
                    self.add(&entry.key, &owners, entry.value.span, number, Origin::Data);
                }
                (Data::Map(_) | Data::List(_), _) => {
                    self.within(&entry.value, &[&[entry.key.as_str()], &owners[..]].concat());
                }
                _ => {}
            }
        }
    }
}
