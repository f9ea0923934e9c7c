//! Which file a link opens in Obsidian. Only file names and folders take part, never aliases.

use canonry_syntax::text::{RelPath, fold_case};
use rustc_hash::FxHashMap;

/// An index into the files.
type Index = u32;

/// A name may be shared by thousands of files, and a message can show only a few.
const MOST_RIVALS: usize = 8;

const ATTACHMENT_EXTENSIONS: &[&str] = &[
    "3gp", "aac", "apng", "avi", "avif", "bmp", "flac", "gif", "heic", "ico", "jfif", "jpeg",
    "jpg", "m4a", "m4v", "mkv", "mov", "mp3", "mp4", "oga", "ogg", "ogv", "opus", "pdf", "png",
    "svg", "tif", "tiff", "wav", "webm", "webp",
];

pub struct FileNames {
    /// Each path after its folded form, by which they are sorted.
    files: Vec<(String, RelPath)>,
    /// By folded file name, and by that with its folder before it; sorted.
    by_name: FxHashMap<String, Vec<Index>>,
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
            for name in [last_segment(folded)].into_iter().chain(with_folder(folded)) {
                by_name.entry(name.to_owned()).or_default().push(id);
            }
        }
        Self { files, by_name }
    }

    pub fn paths(&self) -> impl Iterator<Item = &RelPath> {
        self.files.iter().map(|(_, path)| path)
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
        // Thousands of files may be named `index`.
        let narrower = with_folder(&wanted).filter(|_| candidates.len() > 1);
        let candidates = narrower.map_or(candidates, named);
        let exact = format!("{root}{wanted}");
        match candidates.binary_search_by(|&file| self.folded(file).cmp(&exact)) {
            Ok(index) => Some(Match { path: self.path(candidates[index]), rivals: Vec::new() }),
            Err(_) if target.starts_with('/') => None,
            Err(_) => {
                let ending = format!("/{wanted}");
                self.nearest(self.below(candidates, folder), root, &ending, folder)
                    .or_else(|| self.nearest(candidates, root, &ending, folder))
            }
        }
    }

    /// The candidate with the shortest path of those that end in `ending`.
    fn nearest(&self, among: &[Index], root: &str, ending: &str, from: &str) -> Option<Match<'_>> {
        let fits = |&file: &Index| self.folded(file)[root.len()..].ends_with(ending);
        let fitting = among.iter().copied().filter(fits);
        let file = fitting.clone().min_by_key(|&file| self.folded(file).chars().count())?;
        let is_beside = self.folded(file).strip_prefix(from).is_some_and(|it| !it.contains('/'));
        let mut rivals = Vec::new();
        if !is_beside {
            let others = fitting.filter(|&other| other != file).take(MOST_RIVALS);
            rivals.extend(others.map(|other| self.path(other)));
        }
        Some(Match { path: self.path(file), rivals })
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

/// The last two segments of a path that has as many.
fn with_folder(path: &str) -> Option<&str> {
    let (folder, _) = path.rsplit_once('/')?;
    Some(&path[folder.len() - last_segment(folder).len()..])
}

/// A link's target without the `.md` that it may spell out.
pub fn without_md(target: &str) -> &str {
    let split = target.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("md"));
    split.map_or(target, |(bare, _)| bare)
}
