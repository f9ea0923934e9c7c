//! Which file a link opens in Obsidian. Only file names and folders take part, never aliases.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use canonry_syntax::text::{RelPath, fold_case};
use rustc_hash::FxHashMap;

use crate::memo::Memo;

/// An index into the files.
type Index = u32;

/// A name may be shared by thousands of files, and a message can show only a few.
const MOST_RIVALS: usize = 8;
/// So few namesakes are quicker to go through for each link than to remember anything about.
const FEW: usize = 16;

const ATTACHMENT_EXTENSIONS: &[&str] = &[
    "3gp", "aac", "apng", "avi", "avif", "bmp", "flac", "gif", "heic", "ico", "jfif", "jpeg",
    "jpg", "m4a", "m4v", "mkv", "mov", "mp3", "mp4", "oga", "ogg", "ogv", "opus", "pdf", "png",
    "svg", "tif", "tiff", "wav", "webm", "webp",
];

pub struct FileNames {
    /// Each path after its folded form, by which they are sorted.
    files: Vec<(String, RelPath)>,
    /// By folded file name; sorted.
    by_name: FxHashMap<String, Vec<Index>>,
    /// All files, in the order of their paths read backwards. This and what follows serve the names
    /// that many files share, such as `index`.
    backwards: OnceLock<Vec<Index>>,
    by_ending: Memo<String, Arc<[Index]>>,
    /// By the length of the root, the folder that was searched and the ending.
    shortest: Memo<(usize, String, String), Vec<Index>>,
}

pub struct Match<'n> {
    pub path: &'n RelPath,
    /// Other files that the link fits just as well.
    pub rivals: Vec<&'n RelPath>,
}

/// The form in which Obsidian compares names.
pub fn fold(name: &str) -> String {
    let folded = fold_case(name);
    if folded.is_ascii() { folded } else { folded.replace(['\u{a0}', '\u{202f}'], " ") }
}

/// A folder in folded form, as the start of the paths below it.
pub(crate) fn prefix(folder: &str) -> String {
    if folder.is_empty() { String::new() } else { fold(folder) + "/" }
}

impl FileNames {
    pub(crate) fn new(mut paths: Vec<RelPath>) -> Self {
        paths.sort();
        paths.dedup();
        paths.retain(|path| !path.name().starts_with('.'));
        let mut files: Vec<_> = paths.into_iter().map(|path| (fold(&path), path)).collect();
        files.sort_unstable();

        let mut by_name: FxHashMap<String, Vec<Index>> = FxHashMap::default();
        for (id, (folded, _)) in (0..).zip(&files) {
            by_name.entry(last_segment(folded).to_owned()).or_default().push(id);
        }
        let (by_ending, shortest) = Default::default();
        Self { files, by_name, backwards: OnceLock::new(), by_ending, shortest }
    }

    pub fn paths_under(&self, folder: &str) -> impl Iterator<Item = &RelPath> {
        self.files[self.range(folder)].iter().map(|(_, path)| path)
    }

    fn range(&self, folder: &str) -> Range<usize> {
        let prefix = prefix(folder);
        let start = self.files.partition_point(|(folded, _)| *folded < prefix);
        start..start + self.files[start..].partition_point(|(it, _)| it.starts_with(&prefix))
    }

    fn path(&self, file: Index) -> &RelPath {
        &self.files[file as usize].1
    }

    fn folded(&self, file: Index) -> &str {
        &self.files[file as usize].0
    }

    /// Where `target` leads from a note in `folder`. That and each of `roots` is a [`prefix`].
    pub(crate) fn find(&self, target: &str, folder: &str, roots: &[String]) -> Option<Match<'_>> {
        let target = fold(target);
        let mut roots = roots.iter().filter(|root| folder.starts_with(*root));
        roots.find_map(|root| self.find_from(root, &target, folder))
    }

    fn find_from(&self, root: &str, target: &str, folder: &str) -> Option<Match<'_>> {
        let named = |name: &str| self.below(self.by_name.get(name).map_or(&[], |it| it), root);
        let name = last_segment(target);
        let (candidates, extension) = match named(name) {
            found if name.contains('.') && !found.is_empty() => (found, ""),
            _ => (named(&format!("{name}.md")), ".md"),
        };
        let wanted = if target.split('/').any(|segment| matches!(segment, "." | "..")) {
            let start = RelPath::new(folder[root.len()..].trim_end_matches('/'));
            format!("{}{extension}", start.resolve(target)?)
        } else {
            format!("{}{extension}", target.trim_start_matches('/'))
        };
        let exact = format!("{root}{wanted}");
        if let Ok(index) = candidates.binary_search_by(|&file| self.folded(file).cmp(&exact)) {
            return Some(Match { path: self.path(candidates[index]), rivals: Vec::new() });
        }
        if target.starts_with('/') {
            return None;
        }
        let narrowed;
        let mut candidates = candidates;
        if candidates.len() > FEW && wanted.contains('/') {
            narrowed = self.ending_in(&wanted);
            candidates = &narrowed;
        }
        let mut fitting = self.shortest_first(candidates, root, folder, &wanted);
        if fitting.is_empty() {
            fitting = self.shortest_first(candidates, root, root, &wanted);
        }
        let (&file, mut rivals) = fitting.split_first()?;
        if self.folded(file).strip_prefix(folder).is_some_and(|name| !name.contains('/')) {
            rivals = &[];
        }
        let rivals = rivals.iter().map(|&other| self.path(other)).collect();
        Some(Match { path: self.path(file), rivals })
    }

    /// Of the candidates below `folder` that end in `ending`, the shortest and then a few others.
    /// Obsidian asks for no boundary there, so `lore/Moon` also finds `3) Lore/Moon`.
    fn shortest_first(&self, all: &[Index], root: &str, folder: &str, ending: &str) -> Vec<Index> {
        let among = self.below(all, folder);
        let search = || {
            let fits = |&file: &Index| self.folded(file)[root.len()..].ends_with(ending);
            let fitting = among.iter().copied().filter(fits);
            let first = fitting.clone().min_by_key(|&file| self.folded(file).chars().count());
            let others = fitting.filter(|&other| Some(other) != first).take(MOST_RIVALS);
            first.into_iter().chain(others).collect()
        };
        if among.len() <= FEW {
            return search();
        }
        self.shortest.get(&(root.len(), folder.to_owned(), ending.to_owned()), search)
    }

    /// Sorted.
    fn ending_in(&self, ending: &str) -> Arc<[Index]> {
        let reversed = |file: Index| self.folded(file).bytes().rev();
        let backwards = self.backwards.get_or_init(|| {
            let mut all: Vec<Index> = (0..self.files.len() as Index).collect();
            all.sort_unstable_by(|&a, &b| reversed(a).cmp(reversed(b)));
            all
        });
        self.by_ending.get(&ending.to_owned(), || {
            let first = backwards.partition_point(|&file| reversed(file).lt(ending.bytes().rev()));
            let later = backwards[first..].iter().copied();
            let mut files: Vec<Index> =
                later.take_while(|&file| self.folded(file).ends_with(ending)).collect();
            files.sort_unstable();
            files.into()
        })
    }

    fn below<'f>(&self, files: &'f [Index], folder: &str) -> &'f [Index] {
        let later = &files[files.partition_point(|&file| self.folded(file) < folder)..];
        &later[..later.partition_point(|&file| self.folded(file).starts_with(folder))]
    }
}

pub fn is_attachment(target: &str) -> bool {
    let extension = target.rsplit_once('.').map_or("", |(_, extension)| extension);
    ATTACHMENT_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

pub fn last_segment(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// A link's target without the `.md` that it may spell out.
pub fn without_md(target: &str) -> &str {
    let split = target.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("md"));
    split.map_or(target, |(bare, _)| bare)
}

/// Whether Windows takes this name for a device, in any folder and with any extension.
pub fn is_windows_device(name: &str) -> bool {
    let device = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    matches!(device.as_str(), "con" | "prn" | "aux" | "nul")
        || device.len() == 4 && matches!(device.trim_end_matches(char::is_numeric), "com" | "lpt")
}

pub fn is_valid_on_windows(name: &str) -> bool {
    !is_windows_device(name)
        && !name.ends_with(['.', ' '])
        && !name.contains(|c: char| c.is_control() || r#"/\<>:"|?*"#.contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_refuses_devices_some_marks_and_a_final_dot() {
        for name in ["aux.md", "NUL", "com1.md", "tide.md.", "tide ", "why?.md"] {
            assert!(!is_valid_on_windows(name), "{name}");
        }
        for name in ["auxiliary.md", "comb.md", ".tide", "tide v1.2.md"] {
            assert!(is_valid_on_windows(name), "{name}");
        }
    }
}
