//! Paths from the project root: the name by which every stage knows a file.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::{split, split_last};

/// Those that every browser shows.
pub const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "gif", "webp", "avif", "svg"];

/// A `/`-separated path, spelled as on disk and cheap to clone. The root itself is the empty path.
///
/// It may also name a file that is missing, or the URL of a served page.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RelPath(Arc<str>);

impl RelPath {
    #[inline]
    pub fn new(path: impl AsRef<str>) -> Self {
        Self(path.as_ref().into())
    }

    pub fn root() -> Self {
        Self::default()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// The last segment.
    #[inline]
    pub fn name(&self) -> &str {
        split_last(&self.0, b'/').map_or(&self.0, |(_, name)| name)
    }

    /// The name without its last extension.
    #[inline]
    pub fn stem(&self) -> &str {
        let name = self.name();
        split_last(name, b'.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
    }

    /// The last extension as written, without its dot; empty if there is none.
    #[inline]
    pub fn extension(&self) -> &str {
        let last = self.0.bytes().rposition(|byte| matches!(byte, b'.' | b'/'));
        match last.map(|index| self.0.split_at(index)) {
            Some((before, rest)) if !before.is_empty() && !before.ends_with('/') => {
                rest.strip_prefix('.').unwrap_or("")
            }
            _ => "",
        }
    }

    /// Whether the extension is one of `extensions`, in any letter case.
    #[inline]
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let own = self.extension();
        extensions.iter().any(|other| own.eq_ignore_ascii_case(other))
    }

    #[inline]
    pub fn is_markdown(&self) -> bool {
        self.has_extension(&["md", "markdown", "mdx", "qmd"])
    }

    #[inline]
    pub fn is_html(&self) -> bool {
        self.has_extension(&["html", "htm"])
    }

    #[inline]
    pub fn is_image(&self) -> bool {
        self.has_extension(IMAGE_EXTENSIONS)
    }

    /// Whether this is Markdown or HTML, and so has links and ids.
    #[inline]
    pub fn is_document(&self) -> bool {
        self.is_markdown() || self.is_html()
    }

    /// The folder that holds this path, without allocating. The root is its own folder.
    #[inline]
    pub fn folder(&self) -> &str {
        folder_of(&self.0)
    }

    pub fn parent(&self) -> Self {
        Self::new(self.folder())
    }

    /// This path, then each folder above it, the root last.
    #[inline]
    pub fn ancestors(&self) -> impl Iterator<Item = &str> {
        self.ancestors_up_to(self.len())
    }

    /// Those of [`Self::ancestors`] that have at most so many bytes.
    #[inline]
    pub fn ancestors_up_to(&self, bytes: usize) -> impl Iterator<Item = &str> {
        let first = match self.as_bytes().get(..=bytes) {
            Some(start) => &self[..memchr::memrchr(b'/', start).unwrap_or(0)],
            None => self.as_str(),
        };
        std::iter::successors(Some(first), |path| {
            if path.is_empty() { None } else { Some(folder_of(path)) }
        })
    }

    pub fn segments(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split('/').filter(|segment| !segment.is_empty())
    }

    /// The path `below` this folder, taken as it is. For text from a user, see [`Self::resolve`].
    pub fn join(&self, below: &str) -> Self {
        match (self.is_root(), below.is_empty()) {
            (_, true) => self.clone(),
            (true, _) => Self::new(below),
            _ => Self::new([self, "/", below].concat()),
        }
    }

    /// Follows `relative` from this folder, `.` and `..` included. `None` if it leaves the root.
    pub fn resolve(&self, relative: &str) -> Option<Self> {
        Self::resolved(self, relative)
    }

    /// Follows `relative` from the folder that holds this path.
    pub fn beside(&self, relative: &str) -> Option<Self> {
        Self::resolved(self.folder(), relative)
    }

    fn resolved(folder: &str, relative: &str) -> Option<Self> {
        let mut path = String::with_capacity(folder.len() + relative.len() + 1);
        path.push_str(folder);
        for segment in split(relative, b'/') {
            match segment {
                "" | "." => {}
                ".." if path.is_empty() => return None,
                ".." => {
                    path.truncate(split_last(&path, b'/').map_or(0, |(folder, _)| folder.len()))
                }
                name => {
                    if !path.is_empty() {
                        path.push('/');
                    }
                    path.push_str(name);
                }
            }
        }
        Some(Self::new(path))
    }

    /// What is left of this path below `folder`; empty if they are the same.
    #[inline]
    pub fn below(&self, folder: &str) -> Option<&str> {
        if folder.is_empty() {
            return Some(self);
        }
        let rest = self.0.strip_prefix(folder)?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
    }

    /// Whether this path is `folder` or lies below it.
    #[inline]
    pub fn is_within(&self, folder: &str) -> bool {
        self.below(folder).is_some()
    }

    /// Whether this path is among those that `scope`, which is sorted, narrows to. An empty scope is
    /// everything.
    #[inline]
    pub fn is_in_scope(&self, scope: &[Self]) -> bool {
        let is_named =
            |place: &str| scope.binary_search_by(|named| named.as_str().cmp(place)).is_ok();
        scope.is_empty() || self.ancestors().any(is_named)
    }

    /// The shortest way here from `folder`, climbing with `..` where it must; `.` if they are one.
    pub fn relative_to(&self, folder: &Self) -> String {
        let shared = self.segments().zip(folder.segments()).take_while(|(a, b)| a == b).count();
        let up = folder.segments().skip(shared).map(|_| "..");
        let steps: Vec<&str> = up.chain(self.segments().skip(shared)).collect();
        if steps.is_empty() { ".".to_owned() } else { steps.join("/") }
    }
}

/// Whether a folder of this name is a tool's, whose files are read only on request. GitHub shows
/// those of `.github` to every contributor.
pub fn is_closed_folder(name: &str) -> bool {
    (name.starts_with('.') && name != ".github") || name == "node_modules"
}

/// Those of `paths` that are not among `others`, found in one pass. Both are sorted.
pub fn sorted_difference<'p, 'o>(
    paths: &'p [RelPath],
    others: impl IntoIterator<Item = &'o RelPath>,
) -> Vec<&'p RelPath> {
    let mut others = others.into_iter().peekable();
    let mut is_other = |path: &RelPath| {
        while let Some(other) = others.next_if(|other| *other <= path) {
            if other == path {
                return true;
            }
        }
        false
    };
    paths.iter().filter(|path| !is_other(path)).collect()
}

/// The root is a slice too: the literal `""` has no real address, and comparing with that is slow.
#[inline]
fn folder_of(path: &str) -> &str {
    &path[..memchr::memrchr(b'/', path.as_bytes()).unwrap_or(0)]
}

impl Deref for RelPath {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for RelPath {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for RelPath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RelPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for RelPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resolving_never_leaves_the_root() {
        let folder = RelPath::new("docs/guide");
        assert_eq!(folder.resolve("../a/./b.md"), Some(RelPath::new("docs/a/b.md")));
        assert_eq!(folder.resolve("../../../b.md"), None);
    }

    #[test]
    fn a_leading_dot_or_a_folders_dot_starts_no_extension() {
        let extensions = ["a.b/c.md", "a.b/c", "a/.env", ".env"]
            .map(|path| RelPath::new(path).extension().to_owned());
        assert_eq!(extensions, ["md", "", "", ""]);
    }

    #[test]
    fn short_ancestors_are_whole_folders() {
        let path = RelPath::new("docs/é/a.md");
        for bytes in 0..=path.len() + 1 {
            let short = path.ancestors().filter(|it| it.len() <= bytes);
            assert!(path.ancestors_up_to(bytes).eq(short), "{bytes}");
        }
    }

    #[test]
    fn a_difference_keeps_what_the_others_lack() {
        let (paths, others) =
            (["a", "c", "d", "f"].map(RelPath::new), ["b", "c", "e"].map(RelPath::new));
        assert_eq!(sorted_difference(&paths, &others), [&paths[0], &paths[2], &paths[3]]);
    }

    #[test]
    fn a_folder_is_no_prefix_of_a_longer_name() {
        assert!(RelPath::new("docs/a.md").is_within("docs"));
        assert!(!RelPath::new("docs-old/a.md").is_within("docs"));
    }

    #[test]
    fn relative_paths_climb_only_as_far_as_needed() {
        let path = RelPath::new("docs/api/a.md");
        assert_eq!(path.relative_to(&RelPath::new("docs/guide")), "../api/a.md");
        assert_eq!(path.relative_to(&RelPath::root()), "docs/api/a.md");
    }
}
