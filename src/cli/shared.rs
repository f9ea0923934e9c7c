//! The options that all commands share.

use std::path::PathBuf;

use canonry_engine::config::FailOn;
use canonry_report::Format;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice};
use jiff::civil::Date;

#[derive(Args, Clone)]
#[command(next_help_heading = "Shared options")]
pub struct SharedOptions {
    /// Run as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub directory: Option<PathBuf>,
    /// How to print the result
    #[arg(long, global = true, default_value = "text", value_parser = one_of(Format::NAMES))]
    pub format: Format,
    /// Write the result to FILE instead of standard output
    #[arg(long, short, value_name = "FILE", global = true)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleChoice,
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

// Not global options, since with those clap lets the ones after the command replace the ones before.
#[derive(Args, Clone)]
#[command(next_help_heading = "Shared options")]
pub struct RuleChoice {
    /// Run only these rules, groups or audits
    #[arg(long, value_name = "RULE,…", value_delimiter = ',')]
    pub select: Vec<String>,
    /// Leave out these rules, groups or audits
    #[arg(long, value_name = "RULE,…", value_delimiter = ',')]
    pub ignore: Vec<String>,
}

// `design` and `placement` have a `--since` of their own.
#[derive(Args, Default)]
pub struct Since {
    /// Report only what is new since the branch left REV
    #[arg(long = "since", value_name = "REV", conflicts_with = "write_baseline")]
    pub revision: Option<String>,
}

impl SharedOptions {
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
