//! The commands.

use std::ffi::OsString;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::shared::{RuleChoice, SharedOptions};
use super::{
    check, completions, content, coverage, design, explain, fix, links, mv, placement, rename,
    undo, world,
};

/// Audits a body of Markdown against itself, the facts it declares, and what was built.
#[derive(Parser)]
#[command(name = "canonry", version, after_help = EXIT_STATUSES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub shared: SharedOptions,
}

impl Cli {
    pub fn declaration() -> clap::Command {
        Self::command().mut_subcommands(RuleChoice::augment_args)
    }

    /// What is chosen before the command and after it adds up.
    pub fn read(arguments: &[OsString]) -> Result<Self, clap::Error> {
        let matches = Self::declaration().try_get_matches_from(arguments)?;
        let mut cli = Self::from_arg_matches(&matches)?;
        if let Some((_, matches)) = matches.subcommand() {
            let after = RuleChoice::from_arg_matches(matches)?;
            cli.shared.rules.select.extend(after.select);
            cli.shared.rules.ignore.extend(after.ignore);
        }
        Ok(cli)
    }
}

const EXIT_STATUSES: &str = "\
With no command, runs `check`.

Exit status: 0 nothing reaches --fail-on; 1 a finding does; 2 a wrong call or config;
3 nothing of what was asked for could be assessed.";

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
    /// Move pages, images or folders, and rewrite the links to and from them
    Mv(mv::Arguments),
    /// Give a heading other words, and rewrite the links to it
    Rename(rename::Arguments),
    /// List the links to and from a page, or those that could not be judged
    Links(links::Arguments),
    /// Take back the last fix, move or rename, or a named one
    Undo(undo::Arguments),
    /// Say why a rule exists, with examples; or list the rules
    Explain(explain::Arguments),
    /// Write a short canonry.toml for this project
    Init,
    /// Serve an editor over the Language Server Protocol
    Lsp {
        /// Accepted for the editors that pass it; the server always uses the standard streams
        #[arg(long)]
        stdio: bool,
    },
    /// Print completions for a shell
    Completions(completions::Arguments),
}
