//! Fixes in memory, whichever audit proposed them.
//!
//! A [`Draft`] applies fixes until none is left, and ends as a [`Changeset`]. That can be shown as
//! a diff, or handed to the program to write.

mod batch;
mod changeset;
mod diff;
mod draft;
mod harm;
mod sift;

pub use changeset::{Changeset, Revision};
pub use diff::{unified, with_rename};
pub use draft::{Draft, Dropped, MAX_ROUNDS, safely_fixed};
