//! Where the design says something, and how its data files are parsed.

use canonry_model::Location;
use canonry_syntax::text::{LineIndex, RelPath, Span};
use canonry_syntax::{DataError, DataFormat, Value};

/// The fields in which a record, of the registry or of the game, names its type.
pub const KIND_FIELDS: [&str; 3] = ["type", "category", "kind"];

/// A place in a file, with its line.
#[derive(Clone, Debug)]
pub struct SourceLine {
    pub at: Location,
    pub line: u32,
}

impl SourceLine {
    pub fn new(path: &RelPath, lines: &LineIndex, span: Span) -> Self {
        Self { at: Location::new(path, span), line: lines.line(span.start()) }
    }
}

/// Games load a file that repeats a key, so the audits do too.
pub fn parse_data(format: DataFormat, text: &str) -> Result<Value, DataError> {
    Value::parse_tolerant(format, text, Span::new(0, text.len()))
}
