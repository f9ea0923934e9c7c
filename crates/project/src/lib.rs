//! What is known about a project as a whole: its files, its sites and vaults, and where links lead.
//! Audits reach the disk, git and the network only through this.

mod bounds;
pub mod built;
mod edits;
mod file_id;
pub mod file_names;
mod file_text;
mod files;
mod gitignore;
pub mod links;
pub mod logseq;
mod memo;
mod moves;
pub mod obsidian;
mod omission;
pub mod outline;
mod parsed_file;
pub mod probe;
mod project;
pub mod sites;
mod symlinks;
mod system;
mod tree;
pub mod url;
mod vaults;
mod walk;
mod workdir;

pub use bounds::BACKLOG;
pub use edits::{Edits, Shifts};
pub use file_id::{FileId, PerFile};
pub use file_text::{MAX_TEXT_BYTES, ReadError, Text};
pub use files::Files;
pub use moves::{Move, Moves};
pub use omission::{LeftOut, Omission};
pub use outline::Outline;
pub use parsed_file::ParsedFile;
pub use project::{OutlineUpdate, Project};
pub use system::{Child, ChildKind, Entry, Git, GitIndex, Metadata, RealPlace, System};
pub use tree::Tree;
pub use vaults::{VaultRoots, Vaults};
pub use walk::{BACKUPS, STORES, Symlink, reaches};
pub use workdir::Workdir;
