//! The one way in which a user's files change: a changeset is written after a backup, which
//! [`undo`] takes back.

mod backup;
mod commit;
mod confine;
mod renaming;
mod transaction;
mod undo;

pub use backup::{Backup, backups};
pub use commit::{CommitOutcome, commit};
pub use confine::confine;
pub use transaction::LeftAlone;
pub use undo::{Undone, undo};
