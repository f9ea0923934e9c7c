//! A game's design, as the design and coverage audits both read it.
//!
//! A *layout* is a way of keeping a design in files: that of [`unikit`]-ai, that of Claude Code
//! Game Studios ([`studio`]), or [`plain`] documents. Each has a module, which gives all that the
//! layout holds and boils it down to one [`Blueprint`]: systems, documents, pieces and values.

mod blueprint;
mod knobs;
mod number;
mod placeholders;
pub mod plain;
mod section;
mod source;
mod status_words;
pub mod studio;
mod substance;
mod systems;
pub mod unikit;

pub use blueprint::{Blueprint, DocumentKind, Layout, RegisteredPiece, RegisteredType};
pub use knobs::{DesignValue, knobs};
pub use number::Number;
pub use section::{SectionRole, is_history_title};
pub use source::{KIND_FIELDS, SourceLine, parse_data};
pub use status_words::DROPPED;
pub use systems::{System, Systems};
