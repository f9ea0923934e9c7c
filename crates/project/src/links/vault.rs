//! Links as Obsidian follows them. Only file names and folders take part, never aliases. A link
//! that is dead there is then tried by the rules of Logseq or of the site, if the vault is either.

use std::borrow::Cow;
use std::sync::Arc;

use canonry_syntax::text::{RelPath, Span, holds_template, nfc};
use canonry_syntax::{Dialect, LinkContext};
use percent_encoding::percent_decode_str;

use super::{AnchorAt, LinkSpace, Origin, Reason, Resolution, Resolver, Verdict, spelling};
use crate::file_names::{Match, is_attachment, prefix, without_md};
use crate::outline::{AnchorKind, Form, Link, heading_key};
use crate::sites::Served;
use crate::{Outline, logseq};

/// A link as Obsidian reads it.
#[derive(Clone)]
pub struct NoteLink<'o> {
    pub written: Link<'o>,
    /// The file part, trimmed and decoded; empty in a link to the same note.
    pub target: Cow<'o, str>,
    /// What follows the first `#`.
    pub anchor: Option<Cow<'o, str>>,
}

pub struct VaultSpace<'r> {
    resolver: &'r Resolver<'r>,
    origin: Origin<'r>,
    /// As the project spells them.
    roots: Vec<&'r RelPath>,
    /// These two are in folded form.
    root_prefixes: Vec<String>,
    folder_prefix: String,
}

/// A note's anchors, sorted for look-up.
pub(super) struct NoteAnchors {
    /// Each one's letters and digits, its span and its level.
    headings: Vec<(Box<str>, Span, u8)>,
    blocks: Vec<(Box<str>, Span)>,
}

impl<'o> NoteLink<'o> {
    /// `None` for a link that Obsidian does not take for one.
    pub fn of(written: Link<'o>) -> Option<Self> {
        let (target, anchor) = match (written.form, written.context) {
            (_, LinkContext::Definition | LinkContext::UnusedDefinition) => return None,
            (Form::Wiki, _) => {
                let (target, anchor) = split_anchor(written.url);
                (Cow::Borrowed(target), anchor.map(Cow::Borrowed))
            }
            (Form::Markdown, _) if !has_scheme(written.url) => {
                let decoded = percent_decode_str(written.url).decode_utf8_lossy();
                let (target, anchor) = split_anchor(&decoded);
                (without_query(target).to_owned().into(), anchor.map(|it| it.to_owned().into()))
            }
            _ => return None,
        };
        let is_blank = target.is_empty() && anchor.is_none();
        if is_blank || holds_template(&target) || anchor.as_deref().is_some_and(holds_template) {
            return None;
        }
        Some(Self { written, target, anchor })
    }

    /// Those of a note, each with its index in the outline.
    pub fn all_in(outline: &'o Outline) -> impl Iterator<Item = (usize, Self)> {
        outline.links().enumerate().filter_map(|(index, link)| Some((index, Self::of(link)?)))
    }

    pub fn span(&self) -> Span {
        self.written.span
    }

    pub fn is_markdown(&self) -> bool {
        self.written.form == Form::Markdown
    }

    pub fn is_hidden(&self) -> bool {
        self.written.context == LinkContext::Hidden
    }
}

impl LinkSpace for VaultSpace<'_> {
    fn origin(&self) -> &Origin<'_> {
        &self.origin
    }

    fn resolve(&self, link: &Link) -> Resolution {
        let Some(link) = NoteLink::of(*link) else { return Resolution::unknown(Reason::Computed) };
        let mut found = self.locate(&link.written, &link.target);
        if found.verdict == Verdict::Missing
            && link.is_markdown()
            && let Some(path) = self.on_disk(&link.target)
        {
            return Resolution {
                target: Some(Served::File(path)),
                ..Resolution::unknown(Reason::NotANote)
            };
        }
        if found.verdict == Verdict::Missing && self.works_on_site(&link.written) {
            return Resolution::unknown(Reason::Generated);
        }
        if let (Some(Served::File(note)), Some(anchor)) = (&found.target, &link.anchor) {
            (found.verdict, found.anchor) = self.find_anchor(note, anchor);
        }
        if found.verdict.is_broken()
            && let Some(elsewhere) = self.in_logseq(&link).or_else(|| self.on_site(&link.written))
        {
            return elsewhere;
        }
        found
    }

    fn locate(&self, _: &Link, path: &str) -> Resolution {
        if path.is_empty() {
            return Resolution::ok(Served::File(self.origin.file.clone()));
        }
        match self.find(path) {
            Some(Match { path, rivals }) => Resolution {
                is_ambiguous: !rivals.is_empty(),
                ..Resolution::ok(Served::File(path.clone()))
            },
            None => Resolution::missing(path),
        }
    }

    /// The name alone, and then with more and more of its folders.
    fn paths_to(&self, to: &RelPath, like: &Link) -> Vec<String> {
        let starts = to.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
        let mut paths = Vec::new();
        for start in starts {
            if like.form == Form::Wiki {
                paths.push(nfc(without_md(&to[start..])).into_owned());
            }
            paths.push(nfc(&to[start..]).into_owned());
        }
        paths
    }

    fn split<'l>(&self, link: &Link<'l>) -> (String, &'l str) {
        let target = NoteLink::of(*link).map(|it| it.target.into_owned()).unwrap_or_default();
        let marks: &[char] =
            if link.form != Form::Wiki && is_attachment(&target) { &['#', '?'] } else { &['#'] };
        (target, &link.url[link.url.find(marks).unwrap_or(link.url.len())..])
    }

    fn with_path(&self, like: &Link, path: &str) -> Option<String> {
        let (_, suffix) = self.split(like);
        // Obsidian has no way to escape these.
        if path.contains(['#', '|', '^', '[', ']']) || path != path.trim() {
            return None;
        }
        Some(match like.form {
            Form::Wiki => format!("{path}{suffix}"),
            _ => spelling::with_path(like, suffix, path, spelling::IN_NOTE),
        })
    }
}

impl<'r> VaultSpace<'r> {
    /// For a file in no vault, the whole project is taken for one.
    pub fn new(resolver: &'r Resolver<'r>, file: &RelPath) -> Self {
        let vault = resolver.project.vaults.of(file);
        let roots: Vec<_> = vault.into_iter().flat_map(|it| it.roots_above(file)).collect();
        let mut root_prefixes: Vec<String> = roots.iter().map(|root| prefix(root)).collect();
        if roots.is_empty() {
            root_prefixes.push(String::new());
        }
        let origin = Origin::in_repository(file);
        Self { resolver, origin, roots, root_prefixes, folder_prefix: prefix(file.folder()) }
    }

    /// Whether the note is the source of a page, and its site's generator makes sense of the link.
    fn works_on_site(&self, link: &Link) -> bool {
        let Some(origin) = self.resolver.origin(&self.origin.file) else { return false };
        let Some(on) = origin.on else { return false };
        if link.form == Form::Wiki && !on.map.site.conventions.has_wikilinks {
            return false;
        }
        let verdict = self.resolver.space(origin).resolve(link).verdict;
        verdict.reaches_target() || verdict == Verdict::Unknown(Reason::Generated)
    }

    /// The file that Obsidian opens for a link's target.
    pub fn find(&self, target: &str) -> Option<Match<'r>> {
        let project = self.resolver.project;
        project.vaults.names(&project.tree).find(target, &self.folder_prefix, &self.root_prefixes)
    }

    /// The shortest target of a wikilink that leads to `to` and to no other file.
    pub fn shortest_target(&self, to: &RelPath) -> Option<String> {
        self.spell(to, &Link::new(Span::default(), "", Form::Wiki)).into_iter().next()
    }

    /// `anchor` is `^id`, `[^footnote]`, or headings parted by `#`, each later and deeper than the last.
    pub fn find_anchor(&self, note: &RelPath, anchor: &str) -> (Verdict, Option<AnchorAt>) {
        if !note.has_extension(&["md"]) {
            return (Verdict::Ok, None);
        }
        let project = self.resolver.project;
        let file = project.tree.id(note);
        let read = || {
            // A link may lead out of the vault, to a file that is otherwise read in another way.
            let outline = match self.resolver.assumed(note) {
                Some(assumed) => assumed.as_note.clone(),
                None if project.dialect(note).vault => project.outline(note)?,
                None => project.read_outline(note, Dialect::OBSIDIAN)?,
            };
            if outline.is_garbled { None } else { Some(Arc::new(NoteAnchors::of(&outline))) }
        };
        let Some(anchors) = self.resolver.note_anchors.get(&file, read) else {
            return (Verdict::UnknownId(Reason::UnreadablePage), None);
        };
        match anchors.find(anchor) {
            Some(span) => (Verdict::Ok, Some(AnchorAt { file, span })),
            None => (Verdict::MissingId, None),
        }
    }

    /// `None` unless the vault is a graph of Logseq's, and that has the page.
    fn in_logseq(&self, link: &NoteLink) -> Option<Resolution> {
        let project = self.resolver.project;
        let root = project.vaults.of(&self.origin.file).filter(|it| it.is_logseq)?.own_root();
        // `#` is a letter like any other, and `[label]([[Page]])` is a link to the page.
        let name = link.written.url.trim_start_matches("[[").trim_end_matches("]]");
        let read = || Arc::new(logseq::Pages::read(&project.tree, root));
        match self.resolver.logseq_pages.get(root, read).find(name) {
            Some(page) => Some(Resolution::ok(Served::File(page.clone()))),
            None if logseq::is_made_by_app(name) => Some(Resolution::unknown(Reason::OtherApp)),
            None => None,
        }
    }

    /// `None` unless a site publishes the note, and the link may work there.
    fn on_site(&self, link: &Link) -> Option<Resolution> {
        let origin = self.resolver.origin(&self.origin.file).filter(|it| it.on.is_some())?;
        let site = self.resolver.space(origin);
        let found = site.resolve(link);
        // Most generators know no wikilinks, so their doubt about one says nothing.
        let is_settled = link.form != Form::Wiki || found.verdict.reaches_target();
        if found.verdict.is_broken() || !is_settled {
            return None;
        }
        let source = found.target.and_then(|target| site.origin().source_of(&target));
        Some(Resolution {
            target: source.map(Served::File),
            ..Resolution::unknown(Reason::OtherApp)
        })
    }

    /// Folders and dot-files are nothing to Obsidian, but a Markdown link to one works on GitHub.
    fn on_disk(&self, target: &str) -> Option<RelPath> {
        let folder = self.origin.file.parent();
        let starts = [&folder].into_iter().chain(self.roots.iter().copied());
        let mut paths = starts.filter_map(|it| it.resolve(target));
        paths.find_map(|path| Some(self.resolver.project.tree.find(&path)?.path))
    }
}

impl NoteAnchors {
    fn of(outline: &Outline) -> Self {
        let (mut headings, mut blocks) = (Vec::new(), Vec::new());
        for anchor in outline.anchors() {
            match anchor.kind {
                AnchorKind::NoteHeading { level } => {
                    headings.push((anchor.name.into(), anchor.span, level))
                }
                AnchorKind::Block => blocks.push((anchor.name.into(), anchor.span)),
                AnchorKind::Id | AnchorKind::LooseId => {}
            }
        }
        headings.sort_unstable();
        blocks.sort_unstable();
        Self { headings, blocks }
    }

    fn find(&self, anchor: &str) -> Option<Span> {
        let parts: Vec<&str> =
            anchor.split('#').map(str::trim).filter(|it| !it.is_empty()).collect();
        if let Some(last) = parts.last()
            && (last.starts_with('^') || last.starts_with("[^"))
        {
            let id = last.trim_start_matches('^').trim_end_matches(']').to_lowercase();
            let index = self.blocks.binary_search_by(|(own, _)| (**own).cmp(&id)).ok()?;
            return Some(self.blocks[index].1);
        }
        let (mut reached, mut level_above) = (Span::default(), 0);
        for part in parts {
            let wanted = heading_key(part);
            let first = self.headings.partition_point(|(key, span, _)| {
                (&**key, span.start()) < (&*wanted, reached.end())
            });
            let mut alike = self.headings[first..].iter().take_while(|it| *it.0 == wanted);
            let &(_, span, level) = alike.find(|it| it.2 > level_above)?;
            (reached, level_above) = (span, level);
        }
        Some(reached)
    }
}

fn split_anchor(destination: &str) -> (&str, Option<&str>) {
    match destination.split_once('#') {
        Some((target, anchor)) if !anchor.trim().is_empty() => (target.trim(), Some(anchor.trim())),
        Some((target, _)) => (target.trim(), None),
        None => (destination.trim(), None),
    }
}

/// Obsidian, unlike a browser, also takes a start such as `1.2:` for a scheme.
fn has_scheme(url: &str) -> bool {
    let is_of_scheme = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
    url.split_once(':').is_some_and(|(start, _)| start.chars().all(is_of_scheme))
}

/// Less GitHub's `?raw=true`. In the name of a note, a question mark is just that.
fn without_query(target: &str) -> &str {
    match target.split_once('?') {
        Some((file, _)) if is_attachment(file) => file,
        _ => target,
    }
}
