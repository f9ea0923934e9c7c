//! The world outside the program: the disk, git and the network. Nothing else touches them.

mod disk;
mod git;
mod place;
pub mod probe;
pub mod watch;
pub mod write;

pub use disk::Disk;
pub use git::GitCommand;
pub use place::{
    checkout, configured_root, marked_root, project_config, project_root, read_text, real_path,
    with_real_folders,
};
