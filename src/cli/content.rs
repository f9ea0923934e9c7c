//! `canonry content`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result};
use canonry_content::{self as content, Build, LanguageCode, Profile, ReportRequest};
use canonry_model::Report;
use canonry_project::probe::{Prober, parse_url};
use canonry_syntax::text::RelPath;
use url::Url;

use super::Context;
use super::exit::Exit;
use super::shared::{Since, one_of};
use crate::host::probe::{Cache, HttpProber, Manners, is_loopback};

#[derive(clap::Args)]
pub struct Arguments {
    /// Report on these files and folders only; one outside the content roots is audited too
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The content root, in place of the detected ones; repeatable
    #[arg(long, value_name = "DIR")]
    content_path: Vec<PathBuf>,
    /// The kind of site, which sets when a page is stale and a paragraph a duplicate
    #[arg(long, value_parser = one_of(Profile::CHOICES.map(|it| (it.thresholds().name, it))))]
    profile: Option<Profile>,
    /// Run only the nine rules for the worst defects, and probe nothing
    #[arg(long)]
    quick: bool,
    /// Write the report, and a JSON twin, to this folder [default: zuvo/audits]
    #[arg(long, value_name = "DIR")]
    report: Option<Option<PathBuf>>,
    /// Keep a row for each file and rule in memory/backlog.md
    #[arg(long)]
    persist_backlog: bool,
    #[command(flatten)]
    since: Since,
    #[command(flatten)]
    shared: CheckArguments,
}

// The options that `check` takes too.
#[derive(clap::Args, Default)]
pub struct CheckArguments {
    /// The language of every file, as an ISO 639-1 code
    #[arg(long, value_name = "CODE")]
    lang: Option<LanguageCode>,
    /// Probe the images and links of the site that is served here, and links to other sites
    #[arg(long, value_name = "URL", value_parser = parse_url)]
    live_url: Option<Url>,
    /// Probe links to other sites
    #[arg(long)]
    check_external: bool,
    #[command(flatten)]
    built: Built,
}

#[derive(clap::Args, Default)]
pub struct Built {
    /// Judge links by the built site in this folder, and report them where they are written
    #[arg(long = "built", value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Built {
    pub fn build(&self, context: &Context) -> Build {
        match &self.folder {
            Some(typed) => Build::At(context.workdir.way_to(typed)),
            None => Build::Configured,
        }
    }
}

const REPORT_FOLDER: &str = "zuvo/audits";

impl CheckArguments {
    pub fn options(&self, context: &Context) -> Result<content::Options> {
        let consents = |url: &Url| {
            let question = format!("Send requests to {url} and to the sites that it links to?");
            let agreed = context.consents(&question);
            if !agreed {
                context.console.note(&format!("{url} is not probed without consent; pass --yes"));
            }
            agreed
        };
        let manners = || manners(context).context("[content.probing]");
        Ok(content::Options { prober: self.prober(consents, manners)?, ..self.offline(context) })
    }

    fn offline(&self, context: &Context) -> content::Options {
        let (live_url, build) = (self.live_url.clone(), self.built.build(context));
        content::Options { lang: self.lang, live_url, build, ..Default::default() }
    }

    /// `--check-external` is its own consent, and a site on this machine needs none.
    fn prober(
        &self,
        consents: impl Fn(&Url) -> bool,
        manners: impl Fn() -> Result<Manners>,
    ) -> Result<Option<Arc<dyn Prober>>> {
        let live_url = self.live_url.clone().filter(|url| is_loopback(url) || consents(url));
        if live_url.is_none() && !self.check_external {
            return Ok(None);
        }
        Ok(Some(Arc::new(HttpProber::new(live_url, manners()?))))
    }
}

fn manners(context: &Context) -> Result<Manners> {
    let settings = &context.config.content.probing;
    let (root, today) = (context.workdir.root(), context.shared.today());
    let cache = settings.cache.as_ref().map(|it| Cache::open(root, it, today, settings.cache_days));
    Manners::new(settings, cache.transpose()?)
}

impl Arguments {
    fn options(&self, context: &Context) -> Result<content::Options> {
        let root = |typed: &PathBuf| context.existing(typed).context("--content-path");
        let content_paths = self.content_path.iter().map(root).collect::<Result<_>>()?;
        let shared =
            if self.quick { self.shared.offline(context) } else { self.shared.options(context)? };
        let report = self.report.as_ref().map(|folder| ReportRequest {
            folder: report_folder(context, folder.as_deref()),
            timestamp: jiff::Timestamp::now(),
            arguments: context.command_line.clone(),
        });
        Ok(content::Options {
            content_paths,
            profile: self.profile,
            quick: self.quick,
            report,
            persist_backlog: self.persist_backlog,
            ..shared
        })
    }
}

/// A folder outside the project keeps its absolute path.
fn report_folder(context: &Context, typed: Option<&Path>) -> RelPath {
    let Some(typed) = typed else { return RelPath::new(REPORT_FOLDER) };
    let absolute = || RelPath::new(context.workdir.absolute(typed).to_string_lossy());
    context.workdir.locate(typed).unwrap_or_else(absolute)
}

pub fn run(mut context: Context, arguments: Arguments) -> Result<Exit> {
    let paths = context.paths(&arguments.paths)?;
    let mut request = context.request(Some(&content::KIND), paths)?;
    request.options.content = arguments.options(&context)?;
    request.options.content.names_project = request.paths.is_empty() && !arguments.paths.is_empty();
    let request = context.since(&arguments.since, request)?;
    context.run_and(request, write_exports)
}

fn write_exports(context: &Context, report: &mut Report) -> Result<()> {
    for audit in &report.audits {
        for export in &audit.summary.exports {
            context.export(export, audit, report)?;
            context.remark(&format!("wrote {}", context.workdir.display(&export.path)));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether there is a prober, and whether it has the live site. Nothing is requested.
    fn granted(url: &str, check_external: bool, consent: bool) -> Option<bool> {
        let arguments = CheckArguments {
            lang: None,
            live_url: url.parse().ok(),
            check_external,
            built: Built::default(),
        };
        arguments
            .prober(|_| consent, || Ok(Manners::default()))
            .unwrap()
            .map(|prober| prober.live_url().is_some())
    }

    #[test]
    fn only_a_site_on_another_machine_needs_consent() {
        assert_eq!(granted("http://127.0.0.1:4000", false, false), Some(true));
        assert_eq!(granted("https://harbor.example", false, true), Some(true));
        assert_eq!(granted("https://harbor.example", false, false), None);
        assert_eq!(granted("https://harbor.example", true, false), Some(false));
    }
}
