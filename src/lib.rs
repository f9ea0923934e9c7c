//! Canonry audits a body of Markdown against itself, the facts it declares, and what was built.
//!
//! This package is the program: the command line, the language server, and all that touches the
//! disk, git or the network. It is a library only so that tests can run it in their own process,
//! and makes no promise as one. docs/architecture.md says where the rest is.

mod apply;
pub mod cli;
pub mod host;
mod lsp;
