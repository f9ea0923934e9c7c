//! What differs between two states of a workspace, in the design's own terms.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use canonry_syntax::text::{BOM, RelPath, Span, nfc};
use canonry_syntax::{Data, Value};

use canonry_game::SectionRole;
use canonry_game::unikit::ids::IdKind;
use canonry_game::unikit::page::Page;
use canonry_game::unikit::registry::{Row, Via};
use canonry_game::unikit::workspace::{IdStatus, Workspace};

/// Keys that record where a row came from or how far it has got, and not what it says.
pub(super) const BOOKKEEPING: &[&str] =
    &["added", "revised", "research", "source", "implemented_version"];
const DEFAULTS: &[(&str, &str)] = &[("status", "active"), ("doc_status", "not-started")];

#[derive(Default)]
pub(super) struct Changes {
    pub changed: BTreeSet<String>,
    /// Each id with the artifact that owned it, if one did.
    pub removed: BTreeMap<String, Option<String>>,
    pub altered: BTreeMap<String, Option<String>>,
    /// The systems among `changed` in which more than wording did.
    pub with_new_rules: BTreeSet<String>,
}

impl Changes {
    pub fn between(then: &Workspace, now: &Workspace, edited: &[RelPath]) -> Self {
        let mut changes = Self::default();
        let rows = then.registry.rows.iter().chain(&now.registry.rows);
        let ids: BTreeSet<&str> =
            rows.map(|row| row.id.as_str()).chain(then.declared_ids()).collect();
        for &id in &ids {
            changes.compare_id(id, then, now);
        }
        for id in ids {
            let row = now.registry.get(id).or(then.registry.get(id));
            if let Some(row) = row.filter(|row| row.artifact().is_some()) {
                changes.compare_artifact(row, then, now, edited);
            }
        }
        changes
    }

    fn compare_id(&mut self, id: &str, then: &Workspace, now: &Workspace) {
        let [old, new] = [then, now].map(|state| state.registry.get(id));
        let row_differs =
            !Arc::ptr_eq(&then.registry, &now.registry) && old.map(row_value) != new.map(row_value);
        let owners = [then, now].into_iter().filter_map(|state| state.owner(id));
        self.changed.extend(owners.filter(|_| row_differs).map(|owner| owner.id.clone()));

        let owner = then.owner(id);
        let kind = old.map(|row| row.kind).or(IdKind::suggested_by(id));
        let is_offered = kind.is_some_and(|kind| {
            kind.is_fact() || matches!(kind, IdKind::System | IdKind::Criterion | IdKind::Pillar)
        });
        if !is_offered
            || owner.is_some_and(|owner| owner.kind != IdKind::System)
            || !is_live(then, id)
        {
            return;
        }
        let record = if !is_live(now, id) {
            &mut self.removed
        } else if row_differs && old.is_some_and(|row| row.kind != IdKind::System)
            || block_differs(id, then, now)
        {
            &mut self.altered
        } else {
            return;
        };
        let owner = owner.map(|owner| owner.id.clone());
        self.changed.extend(owner.clone());
        self.with_new_rules.extend(owner.clone());
        record.insert(id.to_owned(), owner);
    }

    fn compare_artifact(
        &mut self,
        row: &Row,
        then: &Workspace,
        now: &Workspace,
        edited: &[RelPath],
    ) {
        let id = &row.id;
        let [old, new] = [then, now].map(|state| state.doc_of(id).map(|doc| &*doc.page));
        let doc_differs = match (old, new) {
            (Some(old), Some(new)) => !std::ptr::eq(old, new) && lines(old) != lines(new),
            // Unread on both sides, so only git can tell.
            (None, None) => {
                now.layout.documents.get(id).is_some_and(|path| edited.binary_search(path).is_ok())
            }
            _ => true,
        };
        if doc_differs {
            self.changed.insert(id.clone());
        }
        if row.kind == IdKind::System && self.changed.contains(id) {
            let [old_edges, new_edges] = [then, now].map(|state| {
                let links =
                    state.registry.get(id).into_iter().flat_map(|row| row.links(Via::DependsOn));
                links.map(|link| &link.id).collect::<BTreeSet<_>>()
            });
            let is_unread = doc_differs && old.is_none() && new.is_none();
            if old_edges != new_edges || is_unread || rules(old) != rules(new) {
                self.with_new_rules.insert(id.clone());
            }
        }
    }
}

/// A formula needs no row to be live, as long as a live system declares it.
fn is_live(state: &Workspace, id: &str) -> bool {
    match state.id_status(id) {
        IdStatus::Live => true,
        IdStatus::Deprecated => false,
        IdStatus::Unknown | IdStatus::Unjudged => {
            state.declaration(id).is_some_and(|(doc, _)| !doc.is_history)
        }
    }
}

/// Whether the item that declares a criterion, or the block that declares a formula, reads otherwise.
fn block_differs(id: &str, then: &Workspace, now: &Workspace) -> bool {
    let [old, new] = [then, now].map(|state| {
        let (doc, mention) = state.declaration(id)?;
        Some((&*doc.page, mention.opens?.span))
    });
    let is_shared = old.zip(new).is_some_and(|((old, _), (new, _))| std::ptr::eq(old, new));
    let substance = |(page, span): (&Page, Span)| page.substance(span);
    !is_shared && old.map(substance) != new.map(substance)
}

/// The text of a page, whatever line ends and Unicode form it was saved with.
fn lines(page: &Page) -> String {
    nfc(page.text.trim_start_matches(BOM)).replace("\r\n", "\n")
}

/// What a system's document lays down, headings of sections and layout apart.
fn rules(page: Option<&Page>) -> String {
    let Some(page) = page else { return String::new() };
    let sections = page
        .sections
        .iter()
        .filter(|section| section.role.is_some_and(SectionRole::lays_down_rules));
    let is_pack = |text: &str| {
        text.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("pack"))
            && !text[4..].starts_with(char::is_alphabetic)
    };
    let packs = page.headings.iter().filter(|heading| heading.level == 2 && is_pack(&heading.text));
    (sections.map(|section| (section.heading, section.span)))
        .chain(packs.map(|pack| (pack.span, pack.section)))
        .map(|(heading, whole)| page.substance(Span::new(heading.end(), whole.end())))
        .collect()
}

/// A row in a form in which two spellings of one value are equal. Goals are rows of their own.
fn row_value(row: &Row) -> BTreeMap<&str, String> {
    let is_meant = |key: &str, value: &Value| {
        !BOOKKEEPING.contains(&key)
            && !matches!(key, "id" | "goals")
            && !DEFAULTS.contains(&(key, value.as_str().unwrap_or_default()))
    };
    let entries =
        row.value.entries().iter().filter(|e| !e.value.is_blank() && is_meant(&e.key, &e.value));
    entries.map(|entry| (entry.key.as_str(), canonical(&entry.value))).collect()
}

fn canonical(value: &Value) -> String {
    match &value.data {
        Data::List(items) if items.len() == 1 => canonical(&items[0]),
        Data::List(items) => format!("{:?}", items.iter().map(canonical).collect::<Vec<_>>()),
        Data::Map(entries) => {
            let set = entries.iter().filter(|entry| !entry.value.is_blank());
            format!("{:?}", set.map(|e| (&e.key, canonical(&e.value))).collect::<BTreeMap<_, _>>())
        }
        _ => match value.as_number() {
            Some(number) => number.to_string(),
            None => nfc(value.as_str().unwrap_or_default()).split_whitespace().collect(),
        },
    }
}
