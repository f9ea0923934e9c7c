//! Text and a dialect in, a [`Document`] out. Parsing never fails, does no I/O, and never shifts an
//! offset: every span is bytes of the file as it is on disk.

mod builder;
mod data;
mod dialect;
mod document;
mod escape;
mod front_matter;
mod heading_id;
mod headings;
mod html;
mod ignores;
mod links;
mod markdown;
mod node;
mod parse;
mod plain;
pub mod prose;
mod scan;
mod shape;
mod shown;
mod table;
#[cfg(test)]
mod tests;
pub mod text;
mod value;
mod wikilink;

pub use dialect::{Dialect, Language, TableSyntax};
pub use document::{
    Attribute, BlockKind, CodeBlock, Document, FrontMatter, Inline, InlineKind, Link, LinkForm,
    Style, Tag, is_phrasing,
};
pub use escape::decode_entities;
pub use headings::{Heading, Headings};
pub use ignores::Ignore;
pub use links::{DRAWING_PLUGINS, LinkContext, Quote, WrittenLink};
pub use node::Node;
pub use plain::Plain;
pub use shape::{InlineRun, is_visible};
pub use table::{Table, TableRow};
pub use value::{Data, DataError, DataFormat, Entry, Value};
pub use wikilink::wikilinks;

/// Deeper nesting is refused, so nothing that recurses on input can overflow the stack.
pub const MAX_DEPTH: usize = 128;
