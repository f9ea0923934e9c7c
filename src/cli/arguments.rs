//! The commands.

use clap::{Parser, Subcommand};

use super::shared::SharedOptions;
use super::{check, completions, content, coverage, design, explain, fix, placement, undo, world};

/// Audits a body of Markdown against itself, the facts it declares, and what was built.
#[derive(Parser)]
#[command(name = "canonry", version, after_help = EXIT_STATUSES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub shared: SharedOptions,
}

const EXIT_STATUSES: &str = "\
With no command, runs `check`.

Exit status: 0 nothing reaches --fail-on; 1 a finding does; 2 a wrong call or config;
3 not assessed, for lack of input.";

#[derive(Subcommand)]
pub enum Command {
    /// Run every audit that applies to the project
    Check(check::Arguments),
    /// Audit a site or docs: encoding, Markdown, front matter, links, images, typography
    Content(content::Arguments),
    /// Audit an Obsidian vault: links, connections, lore and D&D 5e stat blocks
    World(world::Arguments),
    /// Audit a game design against its registry, and say what an edit affects
    Design(design::Arguments),
    /// Compare the content that a game's design plans with what is built
    Coverage(coverage::Arguments),
    /// Check that each doc is in the folder of the readers it is written for
    Placement(placement::Arguments),
    /// Apply the fixes of every audit that applies, keeping a backup
    Fix(fix::Arguments),
    /// Take back the last fix, or a named one
    Undo(undo::Arguments),
    /// Say why a rule exists, with examples; or list the rules
    Explain(explain::Arguments),
    /// Write a short canonry.toml for this project
    Init,
    /// Serve an editor over the Language Server Protocol
    Lsp,
    /// Print completions for a shell
    Completions(completions::Arguments),
}
