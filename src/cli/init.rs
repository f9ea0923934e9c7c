//! `canonry init`: a short config that says what was detected. Its settings are comments, so
//! writing it changes no result.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use canonry_engine::config::FILE_NAME;
use canonry_model::{Report, Severity};
use canonry_project::Project;
use canonry_syntax::text::{RelPath, counted, printable};

use super::Context;
use super::exit::Exit;
use crate::host;

const GENERAL: &str = r#"
# The lowest severity that fails a run: error, warning, advice or never.
fail-on = "warning"

# Files that are not audited. They can still be linked to.
# exclude = ["drafts/"]

# To fail only on new findings, first run: canonry check --write-baseline canonry-baseline.json
# baseline = "canonry-baseline.json"

# A rule, group or audit can be off, advice, warning or error. See `canonry explain`.
[rules]
"#;
const RULES_SUGGESTED: usize = 3;

pub fn run(context: Context) -> Result<Exit> {
    let path = RelPath::new(FILE_NAME);
    let shown = context.workdir.display(&path);
    ensure!(context.files().is_folder(&path).is_none(), "{shown} exists already");

    let mut session = context.open(context.request(None, Vec::new())?)?;
    let report = session.report()?;
    let project = session.project();
    let parts = [detected(project, &report), GENERAL.to_owned(), rules(&report), content(project)];
    host::write::export(context.workdir.root(), &path, &parts.concat())?;
    context.remark(&format!("Wrote {shown}."));
    Ok(Exit::Clean)
}

fn detected(project: &Project, report: &Report) -> String {
    let sites = project.sites.all().iter();
    let sites = sites.map(|site| format!("site: {}, from {}", site.framework(), site.config));
    let audits = report.audits.iter().map(|audit| {
        let files = || counted(audit.files, "file");
        let not_assessed = audit.summary.not_assessed.as_ref().map(|_| "not assessed".to_owned());
        format!("{} audit: {}", audit.kind.name, not_assessed.unwrap_or_else(files))
    });
    let lines: String =
        sites.chain(audits).map(|line| format!("#   {}\n", printable(&line))).collect();
    let lines = if lines.is_empty() { "#   nothing to audit yet\n" } else { &lines };
    format!("# Settings for Canonry; all are optional. `canonry init` found:\n{lines}")
}

/// The rules that fail this project most often, which are the likeliest to be turned down.
fn rules(report: &Report) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for finding in report.findings().filter(|finding| finding.severity > Severity::Advice) {
        *counts.entry(finding.rule.name).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let line =
        |&(rule, count)| format!("# {rule} = \"advice\"  # {} today\n", counted(count, "finding"));
    counts.iter().take(RULES_SUGGESTED).map(line).collect()
}

fn content(project: &Project) -> String {
    let sites = project.sites.all();
    let sources = sites.iter().flat_map(|site| &site.sources);
    let paths: Vec<String> = sources.map(|folder| folder.relative_to(&RelPath::root())).collect();
    if paths.is_empty() {
        return String::new();
    }
    let paths = serde_json::Value::from(paths);
    format!(
        "\n[content]\n# The content roots, which are detected at each run unless set here.\n\
         # paths = {paths}\n# Spellings to accept.\n# words = []\n"
    )
}
