//! Positions, paths and names in plain text. Nothing here knows Markdown or touches a disk.

mod fold;
mod glob;
mod lines;
mod near;
mod path;
mod similar;
mod span;
mod spans;
mod split;
mod template;
mod vote;
mod wording;

pub use fold::{fold_case, nfc};
pub use glob::{GlobGroups, glob_set};
pub use lines::{LineIndex, LineTable, Position, line_ending, trimmed_lines, with_line_ends};
pub use near::{Tolerance, edit_distance, nearest};
pub use path::{IMAGE_EXTENSIONS, RelPath, is_closed_folder, sorted_difference};
pub use similar::SimilarNames;
pub use span::Span;
pub use spans::{SpanSet, starting_in};
pub use split::{split, split_first, split_last};
pub use template::holds_template;
pub use vote::commonest;
pub(crate) use wording::is_plain_ascii;
pub use wording::{as_done, counted, printable, revealed, shell_word, some_of, steers};

/// The byte order mark that some editors put at the start of a UTF-8 file.
pub const BOM: &str = "\u{feff}";
