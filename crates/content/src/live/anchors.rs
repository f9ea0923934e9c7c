//! Fragments that the source left in doubt, decided by the ids of the page as it is served.

use canonry_model::{Findings, Location};
use canonry_project::url::{decoded, is_route, sought_id};
use canonry_syntax::Tag;
use canonry_syntax::text::nfc;
use rustc_hash::{FxHashMap, FxHashSet};

use super::answers::{Answered, Silences, shown};
use super::crawl::with_html;
use super::{LINK_ANCHOR_BROKEN, Reply};

pub(super) fn judge(answered: &[Answered], silences: &mut Silences, out: &mut Findings) {
    let mut ids_of = FxHashMap::default();
    let mut is_present: FxHashMap<&Location, bool> = FxHashMap::default();
    let mut missing = Vec::new();
    for (remote, url, answer) in answered {
        let Ok(Reply { page: Some(page), url: served_at, .. }) = answer else {
            silences.add(url, answer);
            continue;
        };
        let Some(ids) = ids_of.entry(served_at).or_insert_with(|| ids(page)) else {
            silences.0.insert(shown(url), "the page redirects by a `meta` element".to_owned());
            continue;
        };
        let written = url.fragment().and_then(sought_id).unwrap_or_default();
        let fragment = decoded(written);
        let has = |id: &str| id.is_empty() || is_route(id) || ids.contains(id);
        if has(&fragment) || has(written) {
            is_present.entry(&remote.at).or_insert(true);
        } else if is_present.insert(&remote.at, false) != Some(false) {
            missing.push((&remote.at, format!("`{}` has no id `{fragment}`", shown(url))));
        }
    }
    // A finding from source that the page bears out stays, since it has help and a fix.
    let mut confirmed = FxHashSet::default();
    out.found.retain(|finding| {
        let verdict =
            is_present.get_key_value(&finding.at).filter(|_| *finding.rule == LINK_ANCHOR_BROKEN);
        confirmed.extend(verdict.map(|(at, _)| *at));
        verdict.is_none_or(|(_, &is_present)| !is_present)
    });
    for (at, message) in missing.into_iter().filter(|(at, _)| !confirmed.contains(at)) {
        out.report(&LINK_ANCHOR_BROKEN, at.clone(), message);
    }
}

/// `None` if the page only leads on to another.
fn ids(page: &str) -> Option<FxHashSet<String>> {
    with_html(page, |doc| {
        let says = |tag: &Tag, key, word| {
            tag.value(doc, key).is_some_and(|value| value.to_ascii_lowercase().contains(word))
        };
        let redirects = |tag| says(tag, "http-equiv", "refresh") && says(tag, "content", "url");
        if doc.tags.iter().any(redirects) {
            return None;
        }
        let named =
            doc.tags.iter().filter(|tag| tag.is(doc, "a")).map(|tag| tag.value(doc, "name"));
        let ids = doc.tags.iter().map(|tag| tag.value(doc, "id"));
        Some(ids.chain(named).flatten().map(|id| nfc(&id).into_owned()).collect())
    })
}
