//! Globs as people write them in a config.

use anyhow::Context;
use globset::{Glob, GlobBuilder, GlobSet};
use unicode_normalization::UnicodeNormalization;

use super::RelPath;

/// Compiles globs from a config. As in `.gitignore`, `*` stops at `/`, a glob with no `/` matches
/// at any depth, and one that names a folder takes in all that is below it.
pub fn glob_set(globs: &[impl AsRef<str>]) -> anyhow::Result<GlobSet> {
    let mut set = GlobSet::builder();
    for written in globs.iter().map(AsRef::as_ref) {
        for pattern in spellings(written).iter().flat_map(|glob| with_all_below(glob)) {
            set.add(compiled(&pattern, written)?);
        }
    }
    Ok(set.build()?)
}

/// Many lists of such globs, which a path is matched against all at once.
pub struct GlobGroups {
    set: GlobSet,
    /// For each glob of the set, the index of its list.
    group_of: Vec<usize>,
}

impl GlobGroups {
    pub fn new<'g>(groups: impl Iterator<Item = &'g [String]>) -> anyhow::Result<Self> {
        let (mut set, mut group_of) = (GlobSet::builder(), Vec::new());
        for (group, globs) in groups.enumerate() {
            for written in globs {
                for glob in spellings(written) {
                    // A plain path is then a look-up in a table, where `path/**` would be a regex.
                    let [itself, _] = with_all_below(&glob);
                    set.add(compiled(&itself, written)?);
                    group_of.push(group);
                }
            }
        }
        Ok(Self { set: set.build()?, group_of })
    }

    /// The indices of the lists that match `path` or a folder above it, in rising order.
    pub fn matching(&self, path: &RelPath) -> Vec<usize> {
        let places = path.ancestors().filter(|place| !place.is_empty());
        let globs = places.flat_map(|place| self.set.matches(place));
        let mut groups: Vec<usize> = globs.map(|glob| self.group_of[glob]).collect();
        groups.sort_unstable();
        groups.dedup();
        groups
    }
}

fn compiled(pattern: &str, written: &str) -> anyhow::Result<Glob> {
    let built = GlobBuilder::new(pattern).literal_separator(true).build();
    built.with_context(|| format!("`{written}` is not a valid glob"))
}

/// A glob for names in either Unicode form, and with the slashes of Windows taken as such.
fn spellings(glob: &str) -> Vec<String> {
    let mut all = vec![glob.to_owned(), glob.nfc().collect(), glob.nfd().collect()];
    all.extend((!glob.contains(['[', '{'])).then(|| glob.replace('\\', "/")));
    all.sort_unstable();
    all.dedup();
    all
}

fn with_all_below(glob: &str) -> [String; 2] {
    let glob = glob.trim_end_matches('/');
    let depth = if glob.contains('/') { "" } else { "**/" };
    let glob = glob.trim_start_matches("./").trim_start_matches('/');
    [format!("{depth}{glob}"), format!("{depth}{glob}/**")]
}

#[cfg(test)]
mod tests {
    use super::glob_set;

    #[test]
    fn a_glob_matches_however_the_name_was_saved_or_typed() {
        let set = glob_set(&["café", "docs\\old.md"]).unwrap();
        assert!(set.is_match("cafe\u{301}/menu.md") && set.is_match("docs/old.md"));
        assert!(!set.is_match("cafe/menu.md") && !set.is_match("docs/new.md"));
    }

    #[test]
    fn globs_read_like_gitignore() {
        let set = glob_set(&["drafts/", "docs/*.txt"]).unwrap();
        assert!(set.is_match("blog/drafts/a.md") && set.is_match("docs/a.txt"));
        assert!(!set.is_match("docs/deep/a.txt"));
    }
}
