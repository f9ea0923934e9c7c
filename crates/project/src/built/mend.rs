//! What a dead link of a build most likely meant. A guess is offered only if the build serves it.

use canonry_syntax::text::{Tolerance, edit_distance, fold_case};

use super::{Build, BuiltLink, Reach};
use crate::links::{Mend, Verdict};
use crate::url::{Parts, below, decoded, encoded, split_extension};

impl Build<'_> {
    /// Help for a link on `page` whose path reaches nothing. Its `url` is an `href`.
    pub fn mend_path(&self, page: usize, link: &BuiltLink) -> Mend {
        let (built, prefix) = (&self.pages[page], &self.address.prefix);
        let Parts { path, suffix, fragment } = Parts::of(built.href(link));
        let working = |path: &str| {
            let href = format!("{}{suffix}", encoded(path));
            let reach = self.address.reach(built.base.as_deref(), &href);
            let works = matches!(reach, Reach::File(_))
                && self.follow_from(reach, fragment).verdict == Verdict::Ok;
            if works { Some(href) } else { None }
        };
        let sought = self.sought(page, link);
        if let Some(url) = self.in_right_case(&sought, &path).and_then(|it| working(&it)) {
            let cause = Some("letter case matters in a path".to_owned());
            return Mend { url: Some(url), is_certain: true, cause, ..Mend::default() };
        }
        if !prefix.is_empty() && path.starts_with('/') && below(&path, prefix).is_none() {
            let cause = Some(format!("the site is served below `{prefix}/`"));
            return Mend { url: working(&format!("{prefix}{path}")), cause, ..Mend::default() };
        }
        let url = self.with_near_name(&sought, &path).and_then(|it| working(&it));
        Mend { url, ..Mend::default() }
    }

    /// The id of the page `file` that `fragment` most likely means, as a fragment.
    pub fn mend_fragment(&self, file: usize, fragment: &str) -> Mend {
        let fragment = decoded(fragment);
        let letters = |text: &str| fold_case(text).replace(|c: char| !c.is_alphanumeric(), "");
        let (ids, sought) = (|| self.pages[file].ids(), letters(&fragment));
        let in_any_case = sole(ids().filter(|id| fold_case(id) == fold_case(&fragment)));
        let meant = in_any_case
            .or_else(|| sole(ids().filter(|id| letters(id) == sought)))
            .or_else(|| sole_near(&fragment, ids()));
        let cause = in_any_case.map(|_| "letter case matters in an id".to_owned());
        Mend { url: meant.map(encoded), is_certain: cause.is_some(), cause, ..Mend::default() }
    }

    /// `written` with each name as the one file spells it that `sought` reaches in any case.
    fn in_right_case(&self, sought: &str, written: &str) -> Option<String> {
        let file = self.address.file_in_any_case(below(sought, &self.address.prefix)?)?;
        let name = self.folder.name(file as usize);
        let folded = fold_case(name);
        let twins =
            self.folder.names().filter(|it| it.len() == name.len() && fold_case(it) == folded);
        let names = sole(twins)?.split('/').flat_map(|name| [name, split_extension(name).0]);
        let respelled = |part| {
            let mut alike = names.clone().filter(|name| fold_case(name) == fold_case(part));
            alike.next().unwrap_or(part)
        };
        Some(written.split('/').map(respelled).collect::<Vec<_>>().join("/"))
    }

    /// `written` with its last name as the one near name in that folder.
    fn with_near_name(&self, sought: &str, written: &str) -> Option<String> {
        let within = below(sought, &self.address.prefix)?.trim_matches('/');
        let (folder, name) = within.rsplit_once('/').unwrap_or(("", within));
        let stem = split_extension(name).0;
        let mut stems: Vec<&str> =
            self.folder.entries(folder).map(|name| split_extension(name).0).collect();
        stems.sort_unstable();
        stems.dedup();
        let meant = sole_near(stem, stems.into_iter())?;
        let (before, after) = written.rsplit_once(stem)?;
        Some(format!("{before}{meant}{after}"))
    }
}

fn sole<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    let first = all.next()?;
    if all.next().is_none() { Some(first) } else { None }
}

/// The one of `names` that a slip of the hand would turn into `written`. Another number is no slip.
fn sole_near<'n>(written: &str, names: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let allowed = Tolerance::Path.edits(written);
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    sole(names.filter(|name| {
        name.len().abs_diff(written.len()) <= allowed * 2
            && edit_distance(name, written) <= allowed
            && digits(name) == digits(written)
    }))
}
