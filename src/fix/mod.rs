//! The one engine that changes a user's files, whichever audit proposed the change.
//!
//! A [`Draft`] applies fixes in memory until none is left, and ends as a [`Changeset`]. That can be
//! shown as a diff, or written after a backup, which [`undo`] takes back.

mod backup;
mod batch;
mod changeset;
mod commit;
mod diff;
mod draft;
mod harm;
#[cfg(test)]
mod tests;
mod transaction;
mod undo;

pub use backup::{Backup, backups};
pub use changeset::{Changeset, Revision};
pub use commit::{Written, commit};
pub use diff::unified;
pub use draft::{Draft, Dropped, MAX_ROUNDS, safely_fixed};
pub use transaction::LeftAlone;
pub use undo::{Undone, undo};
