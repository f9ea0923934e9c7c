//! Where the design says something.

use canonry_model::Location;

/// A place in the design, with its line.
#[derive(Clone, Debug)]
pub struct SourceLine {
    pub at: Location,
    pub line: u32,
}
