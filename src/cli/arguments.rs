//! The commands, and the options that they share.

use std::path::PathBuf;

use canonry_engine::config::FailOn;
use canonry_report::Format;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand};
use jiff::civil::Date;

use super::{check, completions, content, coverage, design, explain, fix, placement, undo, world};

/// Audits a body of Markdown against itself, the facts it declares, and what was built.
#[derive(Parser)]
#[command(name = "canonry", version, after_help = EXIT_STATUSES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub shared: Shared,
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

#[derive(Args, Clone)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// Run as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub directory: Option<PathBuf>,
    /// How to print the result
    #[arg(long, global = true, default_value = "text", value_parser = one_of(Format::NAMES))]
    pub format: Format,
    /// Write the result to FILE instead of standard output
    #[arg(long, short, value_name = "FILE", global = true)]
    pub output: Option<PathBuf>,
    /// Run only these rules, groups or audits
    #[arg(long, value_name = "RULE,…", value_delimiter = ',', global = true)]
    pub select: Vec<String>,
    /// Leave out these rules, groups or audits
    #[arg(long, value_name = "RULE,…", value_delimiter = ',', global = true)]
    pub ignore: Vec<String>,
    /// The lowest severity that makes the exit status 1 [default: warning]
    #[arg(long, value_name = "SEVERITY", global = true, value_parser = one_of(FailOn::NAMES))]
    pub fail_on: Option<FailOn>,
    /// Report only findings that FILE does not record
    #[arg(long, value_name = "FILE", global = true)]
    pub baseline: Option<PathBuf>,
    /// Record today's findings in FILE, and exit 0
    #[arg(long, value_name = "FILE", global = true, conflicts_with_all = ["baseline", "watch"])]
    pub write_baseline: Option<PathBuf>,
    /// The date for dated rules and report names [default: the local date]
    #[arg(long, value_name = "YYYY-MM-DD", global = true)]
    today: Option<Date>,
    /// Answer yes to questions about writing or probing
    #[arg(long, short, global = true)]
    pub yes: bool,
    /// Read settings from FILE instead of canonry.toml
    #[arg(long, value_name = "FILE", global = true)]
    pub config: Option<PathBuf>,
    /// When to use colour; NO_COLOR is honoured
    #[arg(long, value_name = "WHEN", global = true, default_value = "auto")]
    pub color: ColorChoice,
    /// Print findings and nothing else
    #[arg(long, short, global = true, conflicts_with = "verbose")]
    pub quiet: bool,
    /// List every finding, advice too
    #[arg(long, short, global = true)]
    pub verbose: bool,
    /// Run again whenever a file changes
    #[arg(long, short, global = true)]
    pub watch: bool,
}

impl Shared {
    pub fn today(&self) -> Date {
        self.today.unwrap_or_else(local_date)
    }
}

pub fn local_date() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// Parses one of the names in a table to the value beside it.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    table: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.map(|(name, _)| name)).try_map(move |given| {
        table.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("no such name")
    })
}
