//! The content audit: the encoding, Markdown, front matter, links and wording of a site or of a
//! repository's docs, graded from A to D.

mod accepted_words;
mod audit;
mod backlog;
mod byte_bits;
mod cms;
mod code_pages;
mod dictionaries;
mod discovery;
mod edits;
mod english;
mod exports;
mod facts;
mod file_info;
mod host;
mod in_vault;
mod language;
mod links;
mod live;
mod page;
mod paired_tags;
mod rules;
mod run;
mod score;
mod settings;
mod snippets;
mod summary;
mod text;
mod verbatim;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use canonry_model::{
    Audit, AuditKind, Finding, Findings, Invocation, Plan, Rule, Settled, Summary,
};
use canonry_project::built::Folder;
use canonry_project::{LeftOut, ParsedFile, Project};
use canonry_syntax::text::{RelPath, nfc};
use canonry_syntax::{Dialect, Document, Language};

pub use audit::Content;
use dictionaries::Dictionaries;
use discovery::Discovered;
use facts::{Facts, Pages, Scanned};
use file_info::FileInfo;
use host::{bare_host, split_host};
pub use language::LanguageCode;
pub use links::PageUrl;
use page::Page;
pub use run::Outcome;
pub use settings::{Build, Options, Profile, ReportRequest, Settings};
use snippets::Snippets;

pub static KIND: AuditKind = AuditKind {
    name: "content",
    summary: "Encoding, Markdown, migration debris, front matter, links and wording of a site or docs",
    rules: rules::ALL,
    smallest_project: &[("docs/index.md", "# Harbor\n\nBoats come and go.\n")],
};

pub fn plan(
    project: &Project,
    settings: &Settings,
    options: &Options,
    invocation: &Invocation,
) -> Result<Plan<Content>> {
    let mut discovered = discovery::discover(project, settings, options, invocation)?;
    let build = built_folder(project, settings, options)?;
    if let Some(build) = &build {
        // What a build made is no source, though it may lie among them.
        discovered.files.retain(|path, _| !path.is_within(&build.root) || !path.is_html());
    }
    let mut audit =
        Content { build, ..Content::new(project, settings, options, invocation, discovered)? };
    if let Some(cms) = audit.discovered.cms {
        let inaccessible = format!("CONTENT INACCESSIBLE: the content is in {}", cms.name);
        let prober = options.prober.as_deref().filter(|prober| prober.live_url().is_some());
        let served = match prober {
            Some(prober) => live::crawl(prober, project),
            None => Err("audit the served pages with --live-url".to_owned()),
        };
        match served {
            Ok(crawled) => audit.take_served(project, crawled),
            Err(why) => {
                let summary =
                    summary::inaccessible(project, &audit, format!("{inaccessible}; {why}"));
                return Ok(Plan::NotAssessed(Box::new(summary)));
            }
        }
    }
    if audit.files.is_empty() && audit.served.is_empty() && audit.discovered.missed.is_empty() {
        let roots = summary::roots(project, &audit).join(", ");
        return Ok(Plan::NoInput(format!("no Markdown or other content files in `{roots}`")));
    }
    Ok(Plan::Run(vec![audit]))
}

fn built_folder(
    project: &Project,
    settings: &Settings,
    options: &Options,
) -> Result<Option<Folder>> {
    let root = match (&options.build, &settings.links.built) {
        (Build::At(root), _) => root.clone(),
        // A config may be a stranger's, and must not have other files quoted in a report.
        (Build::Configured, Some(written)) => RelPath::root().resolve(written).context(
            "`built` of [content.links] leaves the project; give such a folder to --built",
        )?,
        (Build::Configured | Build::None, _) => return Ok(None),
    };
    Folder::list(project, &root).map(Some)
}

impl Content {
    fn new(
        project: &Project,
        settings: &Settings,
        options: &Options,
        invocation: &Invocation,
        mut discovered: Discovered,
    ) -> Result<Self> {
        let lang = settings.lang.as_deref().map(str::parse::<LanguageCode>).transpose();
        let lang = options.lang.or(lang.map_err(|error| anyhow!("`lang` of [content]: {error}"))?);
        let roots = std::mem::take(&mut discovered.files);
        let infos = FileInfo::of_all(project, &roots, lang);
        let files = roots.into_keys().collect();
        let host_of = |written: &String| match split_host(written) {
            Some((host, _)) => host,
            None => bare_host(written.trim_end_matches('/')),
        };
        let in_joomla_folder =
            |path: &RelPath| Some(nfc(&path[path.find(rules::JOOMLA_IMAGES)?..]).into_owned());
        Ok(Self {
            invocation: invocation.clone(),
            options: Options { lang, ..options.clone() },
            only: if options.quick { Some(rules::QUICK) } else { None },
            thresholds: options.profile.unwrap_or(settings.profile).thresholds(),
            files,
            served: Vec::new(),
            unserved: Vec::new(),
            infos,
            image_names: links::ImageNames::new(&links::images_to_use(project, &discovered.roots)),
            discovered,
            old_domains: settings.old_domains.iter().map(host_of).collect(),
            live_host: options.live_url.as_ref().and_then(|url| url.host_str()).map(bare_host),
            joomla_images: project.tree.files().iter().filter_map(in_joomla_folder).collect(),
            accepted_words: accepted_words::read(&project.tree, &settings.words)?,
            dictionaries: Dictionaries::find(project, settings.dictionaries.as_deref())?,
            max_image_kb: settings.max_image_kb,
            include_texts: Default::default(),
            build: None,
        })
    }

    fn take_served(&mut self, project: &Project, crawled: live::Crawled) {
        let info = Arc::new(FileInfo {
            section: Some(RelPath::root()),
            is_site_page: true,
            ..FileInfo::default()
        });
        self.infos = project.tree.per_file();
        for url in &crawled.pages {
            self.infos.replace(project.tree.id(url), Some(info.clone()));
        }
        (self.served, self.unserved) = (crawled.pages, crawled.unread);
    }

    fn scan_text(&self, file: &ParsedFile, out: &mut Findings) -> Facts {
        let page = Page::new(self, file);
        if out.reports(file.doc.path) {
            let earlier = out.found.len();
            rules::scan(&page, out);
            verbatim::withhold_fixes(file.doc, &mut out.found[earlier..]);
        }
        rules::facts_of(&page, out)
    }

    fn scan_served(&self, project: &Project, out: &mut Findings) -> Vec<Scanned> {
        let html = Dialect { language: Language::Html, ..Dialect::GITHUB };
        let scan = |url: &RelPath| {
            let text = project.text(url)?;
            let doc = Document::parse(url, &text, html);
            let file = ParsedFile::new(project, project.tree.id(url), &doc);
            Some((url.clone(), self.scan_text(&file, out)))
        };
        self.served.iter().filter_map(scan).collect()
    }

    fn judge_sources(&self, pages: &Pages, out: &mut Findings) -> links::Outcome {
        if !self.served.is_empty() {
            for rule in rules::NEED_SOURCES {
                out.not_applicable(rule, "the pages have no source files here");
            }
            return links::Outcome {
                framework: summary::framework(pages.project),
                ..Default::default()
            };
        }
        let links = links::judge(pages, out);
        rules::judge_orphans(pages, &links.orphans, out);
        links
    }

    /// Says which rules had nothing to check in the reported files, or were not run.
    fn mark_idle_rules(&self, reported: &[&Scanned], out: &mut Findings) {
        type Has = fn(&RelPath, &Facts) -> bool;
        let needs: [(&str, &str, Has); 4] = [
            ("CC2", "no Markdown", |path, _| path.is_markdown()),
            ("CC4", "no front matter", |_, facts| facts.fields.is_present),
            ("CC5", "no images", |_, facts| facts.has_images),
            ("CC6", "no links", |_, facts| facts.has_links),
        ];
        let lacking =
            needs.iter().filter(|(.., has)| !reported.iter().any(|(path, it)| has(path, it)));
        for &(group, reason, _) in lacking {
            for rule in rules::ALL.iter().filter(|rule| rule.group == group) {
                out.not_applicable(rule, reason);
            }
        }
        for rule in rules::ALL {
            if !self.takes(rule) {
                out.skipped.retain(|(skipped, _)| skipped != rule);
                out.not_assessed(rule, "left out by --quick");
            } else if !rules::holds_for_repository_docs(rule)
                && !reported.iter().any(|(_, facts)| rules::applies(rule, &facts.info))
            {
                out.skipped.retain(|(skipped, _)| skipped != rule);
                out.not_applicable(rule, "no reported file is in a content root");
            }
        }
    }
}

impl Audit for Content {
    type Facts = Facts;
    type Outcome = Outcome;

    const READS_LOSSILY: bool = true;

    fn files(&self) -> &[RelPath] {
        &self.files
    }

    fn misses(&self, place: &LeftOut) -> bool {
        self.discovered.missed.binary_search(&place.path).is_ok()
    }

    fn scan(&self, file: &ParsedFile, out: &mut Findings) -> Facts {
        // Links are judged once all files are scanned, and by then the text is gone. The rules of
        // these two groups ask the outline whether a page is a draft.
        let asks = |rule: &&Rule| matches!(rule.group, "CC4" | "CC7") && out.wants(rule);
        if links::are_needed(out) || rules::ALL.iter().any(asks) {
            file.outline();
        }
        let facts = self.scan_text(file, out);
        if file.is_in_vault() {
            in_vault::soften(&mut out.found, |_| true);
            if canonry_project::obsidian::is_report(file.doc) {
                out.found.clear();
            }
        }
        facts
    }

    fn judge(&self, project: &Project, facts: &[Scanned], out: &mut Findings) -> Outcome {
        let served = self.scan_served(project, out);
        let facts = if served.is_empty() { facts } else { &served };
        let pages = Pages { project, audit: self, all: facts };
        // Git answers beside all else, and a site is mapped while the pages are compared.
        let mut history = out.fork();
        let ask_git = || {
            if served.is_empty() {
                rules::judge_history(&pages, &mut history);
            }
        };
        let needs_maps = served.is_empty() && links::are_needed(out);
        let map_sites = || {
            if needs_maps {
                project.prepare_maps(&self.files);
            }
        };
        let (dictionaries, links) = std::thread::scope(|scope| {
            scope.spawn(ask_git);
            let ((), dictionaries) = rayon::join(map_sites, || rules::judge(&pages, out));
            (dictionaries, self.judge_sources(&pages, out))
        });
        out.absorb(history);
        let remote = facts.iter().flat_map(|(_, facts)| &facts.lists().remote);
        let probed = live::judge(self.options.prober.as_deref(), remote, &links.served, out);
        let unmet = live::why_unreached(&self.options, &probed);
        let reported: Vec<&Scanned> = facts.iter().filter(|(path, _)| out.reports(path)).collect();
        self.mark_idle_rules(&reported, out);
        // A page that is gone leaves no file to report on, so this rule is never idle for want of one.
        out.skipped.retain(|(rule, _)| *rule != &links::URL_REMOVED || self.options.quick);
        links::judge_removed(project, self.options.earlier_urls.as_deref(), out);
        rules::judge_illegible(project, &reported, out);
        in_vault::soften(&mut out.found, |finding| project.vaults.of(&finding.at.path).is_some());
        let mut languages = BTreeMap::new();
        for language in reported.iter().filter_map(|(_, facts)| facts.language) {
            *languages.entry(language.without_region()).or_default() += 1;
        }
        let read = reported.iter().map(|(path, _)| path.clone()).collect();
        let snippets = Snippets::of(&project.tree, facts);
        let mut unprobed = [probed.unprobed, self.unserved.clone()].concat();
        unprobed.sort_by(|a, b| a.url.cmp(&b.url));
        unprobed.dedup_by(|a, b| a.url == b.url);
        Outcome { links, languages, dictionaries, unprobed, unmet, read, snippets }
    }

    fn keeps(&self, project: &Project, _outcome: &Outcome, finding: &Finding) -> bool {
        self.takes(finding.rule)
            && rules::applies(finding.rule, &self.info_of(project.tree.id(&finding.at.path)))
    }

    fn amend(&self, outcome: &Outcome, finding: &mut Finding) {
        if verbatim::has_typography_fix(finding) && outcome.snippets.holds(&finding.at.path) {
            verbatim::withhold(finding, "a page includes this file, perhaps as code");
        }
    }

    fn summarize(&self, project: &Project, outcome: Outcome, settled: &Settled) -> Summary {
        summary::summarize(project, self, &outcome, settled)
    }
}
