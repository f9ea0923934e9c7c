//! Files of no known site may still be pages of one, which is built elsewhere. That links fail is no
//! evidence of this. That several work under one other mapping from URLs to files is, and the other
//! links of those files are then judged by that mapping.

use std::collections::{BTreeMap, BTreeSet};

use canonry_syntax::text::{RelPath, fold_case};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Reason, Resolution, Resolver};
use crate::Project;
use crate::outline::{Form, Link};
use crate::sites::Served;
use crate::url::{Parts, extension_of, split_extension};

/// So many distinct destinations must work under a mapping.
const MIN_EVIDENCE: usize = 3;

/// The links of so many files, spread over the project, are looked at.
const SAMPLE: usize = 400;

/// A name that more files have is compared with just so many of them.
const MAX_NAMESAKES: usize = 256;

#[derive(Default)]
pub(super) struct InferredSites {
    mappings: Vec<Mapping>,
    /// The top folders whose files are pages of such a site; the root's own files are in `""`.
    scopes: FxHashSet<String>,
    /// Pages and images, by their last name.
    files: FxHashMap<String, Vec<RelPath>>,
    /// The last names that pages give themselves in front matter.
    declared: FxHashSet<String>,
}

/// The URLs below `prefix` are the files below `folder`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Mapping {
    prefix: Vec<String>,
    folder: RelPath,
}

/// The destinations that a mapping explains, and the top folders that have a part in them.
#[derive(Default)]
struct Evidence<'p> {
    paths: BTreeSet<String>,
    scopes: BTreeSet<&'p str>,
}

/// A segment without what generators commonly change: letter case, separators, a number or date in
/// front, and the extension of a page.
fn plain_name(segment: &str) -> String {
    let (stem, extension) = split_extension(segment);
    let name =
        if matches!(extension, ".md" | ".mdx" | ".markdown" | ".html") { stem } else { segment };
    let rest = name.trim_start_matches(|c: char| c.is_ascii_digit() || "-_. ".contains(c));
    let is_numbered =
        !rest.is_empty() && name[..name.len() - rest.len()].ends_with(['-', '_', '.', ' ']);
    fold_case(if is_numbered { rest } else { name }).replace([' ', '_'], "-")
}

/// The plain names of a path or URL. An index goes by the name of its folder.
fn names_of(path: &str) -> Vec<String> {
    let segments = path.split('/').filter(|it| !matches!(*it, "" | "." | ".."));
    let mut names: Vec<String> = segments.map(plain_name).collect();
    names.pop_if(|last| matches!(last.as_str(), "index" | "readme"));
    names
}

fn top_folder(file: &RelPath) -> &str {
    file.split_once('/').map_or("", |(top, _)| top)
}

fn names_page(path: &str) -> bool {
    extension_of(path).is_none_or(|extension| extension == "html")
}

impl InferredSites {
    fn of(project: &Project) -> Self {
        let mut inferred = Self::default();
        let loose = project.tree.files().iter().filter(|file| !project.sites.holds(file));
        let files: Vec<&RelPath> = loose.filter(|it| it.is_markdown() || it.is_image()).collect();
        for &file in &files {
            if let Some(name) = names_of(file).pop() {
                inferred.files.entry(name).or_default().push(file.clone());
            }
        }
        let pages: Vec<&RelPath> = files.into_iter().filter(|file| file.is_markdown()).collect();
        // `None` stands for relative links that work by the name of a page.
        let mut evidence: BTreeMap<Option<Mapping>, Evidence> = BTreeMap::new();
        for &page in pages.iter().step_by(pages.len() / SAMPLE + 1) {
            let outline = project.outline(page).unwrap_or_default();
            for link in outline
                .links()
                .filter(|it| matches!(it.form, Form::Markdown | Form::Html | Form::Component))
            {
                let path = Parts::of(link.url).path;
                let is_rooted = path.starts_with('/');
                // A path to a file that has merely moved would fit a mapping too.
                let is_url =
                    names_page(&path) || (is_rooted && link.is_image && outline.has_front_matter);
                let start = if is_rooted { RelPath::root() } else { page.parent() };
                if !is_url
                    || start.resolve(&path).is_some_and(|it| project.tree.find(&it).is_some())
                {
                    continue;
                }
                if let Some(mapping) = inferred.closest_mapping(&names_of(&path)) {
                    let entry = evidence.entry(is_rooted.then_some(mapping)).or_default();
                    entry.paths.insert(path.into_owned());
                    entry.scopes.insert(top_folder(page));
                }
            }
        }
        for (mapping, evidence) in evidence {
            if evidence.paths.len() >= MIN_EVIDENCE {
                inferred.scopes.extend(evidence.scopes.into_iter().map(str::to_owned));
                inferred.mappings.extend(mapping);
            }
        }
        for page in pages.into_iter().filter(|it| inferred.scopes.contains(top_folder(it))) {
            let outline = project.outline(page).unwrap_or_default();
            let keys = ["slug", "id", "permalink", "url", "path", "aliases", "redirect_from"];
            let urls = keys.into_iter().flat_map(|key| outline.fields(key));
            inferred.declared.extend(urls.filter_map(|url| names_of(url).pop()));
        }
        inferred
    }

    fn namesakes(&self, names: &[String]) -> impl Iterator<Item = &RelPath> {
        names.last().and_then(|last| self.files.get(last)).into_iter().flatten().take(MAX_NAMESAKES)
    }

    /// The mapping under which a URL is the file that has the longest end in common with it.
    fn closest_mapping(&self, names: &[String]) -> Option<Mapping> {
        let with_overlap = |file| {
            let own = names_of(RelPath::as_str(file));
            let shared =
                own.iter().rev().zip(names.iter().rev()).take_while(|(a, b)| a == b).count();
            (shared, own.len() - shared, file)
        };
        let (shared, depth, file) =
            self.namesakes(names).map(with_overlap).max_by_key(|it| it.0)?;
        let folder = RelPath::new(file.segments().take(depth).collect::<Vec<_>>().join("/"));
        Some(Mapping { prefix: names[..names.len() - shared].to_vec(), folder })
    }

    /// What becomes of a path that reaches no file; `None` if it is broken under the mapping too.
    fn excuse(&self, project: &Project, path: &str) -> Option<Resolution> {
        let names = names_of(path);
        let likely = |file: Option<&RelPath>| {
            let target = file.cloned().map(Served::File);
            Some(Resolution { target, ..Resolution::unknown(Reason::OtherRenderer) })
        };
        if names.last().is_some_and(|last| self.declared.contains(last)) && names_page(path) {
            return likely(None);
        }
        if !path.starts_with('/') {
            let is_name = names_page(path) && self.namesakes(&names).next().is_some();
            return if is_name { likely(None) } else { None };
        }
        let mut is_covered = false;
        for Mapping { prefix, folder } in &self.mappings {
            let Some(rest) = names.strip_prefix(prefix.as_slice()) else { continue };
            let wanted = [names_of(folder).as_slice(), rest].concat();
            if let Some(file) = self.namesakes(&names).find(|file| names_of(file) == wanted) {
                return likely(Some(file));
            }
            let depth = folders_matched(project, folder, rest);
            // A folder is likely to have a page that lists it.
            if depth == rest.len() {
                return likely(None);
            }
            is_covered |= depth > 0 || (!prefix.is_empty() && rest.len() == 1);
        }
        let is_source = RelPath::new(path).is_markdown();
        let is_file_of_site =
            !names_page(path) && !is_source && self.namesakes(&names).next().is_some();
        if (is_covered || is_source) && !is_file_of_site {
            None
        } else {
            Some(Resolution::unknown(Reason::OtherRenderer))
        }
    }
}

/// How many of `names` lead down through folders from `start`.
fn folders_matched(project: &Project, start: &RelPath, names: &[String]) -> usize {
    let mut folder = start.clone();
    for (depth, name) in names.iter().enumerate() {
        let folders = project.tree.subfolders(&folder);
        match folders.iter().find(|it| plain_name(it.name()) == *name) {
            Some(found) => folder = found.clone(),
            None => return depth,
        }
    }
    names.len()
}

impl Resolver<'_> {
    /// The mappings, if the links of the project show that `file` is a page of some site.
    fn inferred_for(&self, file: &RelPath) -> Option<&InferredSites> {
        if self.project.sites.is_declared || self.project.sites.holds(file) {
            return None;
        }
        let inferred = self.inferred.get_or_init(|| InferredSites::of(self.project));
        inferred.scopes.contains(top_folder(file)).then_some(inferred)
    }

    pub(super) fn is_inferred_page(&self, file: &RelPath) -> bool {
        self.inferred_for(file).is_some()
    }

    pub(super) fn inferred_excuse(
        &self,
        file: &RelPath,
        link: &Link,
        path: &str,
    ) -> Option<Resolution> {
        // A relative path to a file means the same under any renderer.
        if !path.starts_with('/') && (link.is_image || !names_page(path)) {
            return None;
        }
        match self.inferred_for(file) {
            Some(inferred) => inferred.excuse(self.project, path),
            None if self.leaves_its_site(file, path) => {
                Some(Resolution::unknown(Reason::OtherRenderer))
            }
            None => None,
        }
    }

    /// Whether a file that is meant for a site links to a page in a wholly unknown top folder.
    fn leaves_its_site(&self, file: &RelPath, path: &str) -> bool {
        let (project, names) = (self.project, names_of(path));
        if project.sites.is_declared || !path.starts_with('/') || !names_page(path) {
            return false;
        }
        let has_front_matter = || project.outline(file).is_some_and(|it| it.has_front_matter);
        let has_top_folder = |above| folders_matched(project, &RelPath::new(above), &names) > 0;
        (project.sites.is_site_page(file) || has_front_matter())
            && !file.ancestors().skip(1).any(has_top_folder)
    }
}
