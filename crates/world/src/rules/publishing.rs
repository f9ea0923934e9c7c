//! What a published note gives away.

use canonry_model::{Findings, Location, Rule};
use canonry_project::sites::State;
use canonry_project::{FileId, obsidian};
use canonry_syntax::LinkContext;
use rustc_hash::FxHashMap;

use super::base::WARNING;
use crate::graph::{LinkEnd, NoteGraph, NoteId};
use crate::note::Note;

const SHOWN: (&str, &str) = ("Quay.md", "---\ndg-publish: true\n---\n![[Wreckers]]\n");

pub static LEAK: Rule = Rule {
    name: "publish-leak",
    group: "publishing",
    summary: "A published note that embeds a private one, or holds a part marked as secret",
    why: "Digital Garden copies an embedded note into the page, whether or not that note is \
          published. A secret section, or an excerpt that may be meant for readers, is advice.",
    bad: &[SHOWN, ("Wreckers.md", "The pilot is one of them.\n")],
    good: &[SHOWN, ("Wreckers.md", "---\ndg-publish: true\n---\nThey work by night.\n")],
    ..WARNING
};

/// The embedded notes that the audit leaves out, each read once; `None` if it cannot be.
type Unaudited = FxHashMap<FileId, Option<Note>>;

struct Publisher {
    /// The property that has a note published.
    key: &'static str,
    /// The plugin's settings, below `.obsidian`.
    settings: &'static str,
    /// The setting that has embedded notes copied in; `None` if they always are.
    copies_if: Option<&'static str>,
}

/// Obsidian Publish and Quartz also go by `publish`. Neither shows a note that is not published.
const PUBLISHERS: [Publisher; 2] = [
    Publisher { key: "dg-publish", settings: "plugins/digitalgarden/data.json", copies_if: None },
    Publisher {
        key: "publish",
        settings: "plugins/quartz-syncer/data.json",
        copies_if: Some("applyEmbeds"),
    },
];

pub fn check(graph: &NoteGraph, out: &mut Findings) {
    if !out.wants(&LEAK) {
        return;
    }
    let mut is_any_published = false;
    for publisher in &PUBLISHERS {
        let is_published =
            |&id: &NoteId| graph.note(id).properties.is_set(publisher.key) == Some(true);
        let published: Vec<NoteId> = graph.ids().filter(is_published).collect();
        if published.is_empty() {
            continue;
        }
        is_any_published = true;
        let settings =
            obsidian::settings_file(&graph.project.tree, &graph.vault.root, publisher.settings);
        let setting = |key| settings.as_ref()?.get(key);
        let copies = publisher
            .copies_if
            .is_none_or(|key| setting(key).and_then(|it| it.as_bool()) == Some(true));
        let has_filters = setting("customFilters").is_some_and(|it| !it.is_blank());
        if has_filters {
            out.not_assessed(&LEAK, "the publisher's custom filters may take secrets out");
        }
        let mut unaudited = Unaudited::default();
        for id in published {
            if copies {
                embeds(graph, id, publisher, &mut unaudited, out);
            }
            if !has_filters {
                secrets(graph, id, out);
            }
        }
    }
    if is_any_published {
        return;
    }
    // With no note marked, a site publishes all of its pages.
    for id in graph.ids().filter(|&id| graph.project.sites.holds(graph.path(id))) {
        let on_site = graph.index.resolver.origin(graph.path(id)).and_then(|origin| origin.on);
        if on_site.is_some_and(|on| matches!(on.page.state, State::Published)) {
            is_any_published = true;
            secrets(graph, id, out);
        }
    }
    if !is_any_published {
        out.not_applicable(&LEAK, "no note is published");
    }
}

fn embeds(
    graph: &NoteGraph,
    id: NoteId,
    publisher: &Publisher,
    unaudited: &mut Unaudited,
    out: &mut Findings,
) {
    for (link, end) in graph.links(id) {
        let is_in_body = matches!(link.written.context, LinkContext::Body | LinkContext::Table);
        let is_copied = link.written.is_image && !link.is_markdown() && is_in_body;
        let (true, LinkEnd::File(file)) = (is_copied, end) else { continue };
        let path = graph.project.tree.path(file);
        if !path.has_extension(&["md"]) {
            continue;
        }
        // The publisher copies a note whether or not it is audited.
        let note = match graph.note_at(end) {
            Some(other) => Some(graph.note(other)),
            None => unaudited.entry(file).or_insert_with(|| graph.read_unaudited(&path)).as_ref(),
        };
        let Some(note) = note else { continue };
        let name = path.stem();
        let flag = note.properties.is_set(publisher.key);
        // A drawing is a picture like any other.
        if flag == Some(true) || note.is_drawing || note.sections.is_blank {
            continue;
        }
        let message = format!("`{name}` is not published, but this embed copies it into the page");
        let finding = out.report(&LEAK, graph.at(id, link.span()), message);
        finding.is_advice = flag.is_none() && link.anchor.is_some();
        finding
            .related(Location::file(&path), "the private note")
            .help(format!("link to it without `!`, or give it `{}: true`", publisher.key));
    }
}

fn secrets(graph: &NoteGraph, id: NoteId, out: &mut Findings) {
    for (span, title) in &graph.note(id).secrets {
        let finding =
            out.report(&LEAK, graph.at(id, *span), format!("`{title}` is in a published note"));
        finding.is_advice = true;
        finding.help("put it between `%%` marks, or move it to a note that is not published");
    }
}
