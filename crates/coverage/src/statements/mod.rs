//! The first step: what the design plans. Each GDD gives statements, and those of all GDDs and of
//! the registry are weighed into one planned size for each row of the report.

mod context;
mod counts;
mod evidence;
mod gdd;
mod names;
mod nouns;
mod passage;
mod reader;
mod registered_rows;
mod registry;
mod remarks;
mod rosters;
mod rows;
mod statement;
mod sums;

pub use gdd::Gdd;
pub use names::Name;
pub use nouns::stated_nouns;
pub use registry::Registry;
pub use rows::{PlanInputs, Planned};
pub use statement::Remark;
