//! The human language of each file, as far as the project declares it.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use canonry_project::Project;
use canonry_project::sites::Site;
use canonry_syntax::text::RelPath;
use canonry_syntax::{Document, Language};
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

/// An ISO 639-1 code, with the region if the tag gave one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LanguageCode {
    /// Which of [`CODES`] it is.
    code: u8,
    /// In capitals.
    region: Option<[u8; 2]>,
}

const CODES: &str = "\
    aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da \
    de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy \
    hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg \
    li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or \
    os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta \
    te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu";

/// Codes that are as often a word, a topic or a region. They alone show no sorting by language.
const ALSO_TOPICS: &str =
    "am an as be ca ce cs cv ee eu hr io is it ml my nn no or os ps sa so to ts uk";

/// Where a project with no known generator keeps its layouts.
const LAYOUT_FOLDERS: &[&str] = &["layouts", "_layouts", "_includes", "templates", "src/layouts"];

impl LanguageCode {
    pub const ENGLISH: Self = Self { code: 36, region: None };

    /// The language of a tag such as `pt`, `pt-BR`, `zh_Hant` or `es-419`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let (language, rest) = tag.split_at_checked(2)?;
        let is_subtag = |part: &str| match part.len() {
            2 => part.bytes().all(|byte| byte.is_ascii_alphabetic()),
            3 => part.bytes().all(|byte| byte.is_ascii_digit()),
            _ => ["hans", "hant", "latn", "cyrl"].iter().any(|it| it.eq_ignore_ascii_case(part)),
        };
        let subtags = rest.strip_prefix(['-', '_']);
        if !rest.is_empty() && !subtags.is_some_and(|all| all.split(['-', '_']).all(is_subtag)) {
            return None;
        }
        let code = CODES.split(' ').position(|code| code.eq_ignore_ascii_case(language))? as u8;
        let region =
            rest.split(['-', '_']).find_map(|part| <[u8; 2]>::try_from(part.as_bytes()).ok());
        Some(Self { code, region: region.map(|letters| letters.map(|it| it.to_ascii_uppercase())) })
    }

    pub fn without_region(self) -> Self {
        Self { region: None, ..self }
    }

    pub fn is_english(self) -> bool {
        self.code == Self::ENGLISH.code
    }

    /// The language in a file name such as `post.fr.md`.
    pub fn of_name(path: &RelPath) -> Option<Self> {
        Self::of_tag(path.stem().rsplit_once('.')?.1)
    }

    /// The language in a name such as `README_fr.md` or `keys-zh-CN.md`, and the path before it.
    fn of_suffix(path: &RelPath) -> Option<(&str, Self)> {
        let stem = path.stem();
        let start = path.len() - path.name().len();
        let mut marks = stem.match_indices(['_', '-']);
        marks.find_map(|(at, _)| Some((&path[..start + at], Self::of_tag(&stem[at + 1..])?)))
    }

    fn is_telling(self) -> bool {
        self.region.is_some() || !ALSO_TOPICS.split(' ').any(|code| code == self.as_str())
    }

    /// What a file says of itself, in its front matter or on its `html` element.
    pub fn declared_in(doc: &Document) -> Option<Self> {
        let of_field = |key| Self::of_tag(doc.field(key)?.as_str()?.trim());
        ["lang", "language", "locale"].into_iter().find_map(of_field).or_else(|| {
            let root = doc.tags.first().filter(|_| doc.dialect.language == Language::Html)?;
            let lang = root.attribute(doc, "lang").filter(|_| root.is(doc, "html"))?;
            Self::of_tag(doc.source(lang.value?))
        })
    }

    pub fn as_str(self) -> &'static str {
        &CODES[3 * usize::from(self.code)..][..2]
    }
}

impl FromStr for LanguageCode {
    type Err = String;

    fn from_str(tag: &str) -> Result<Self, String> {
        Self::of_tag(tag)
            .ok_or_else(|| format!("`{tag}` is not an ISO 639-1 language code, such as `en`"))
    }
}

impl fmt::Display for LanguageCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Finds the language that a file has from its place: its path, then its site.
pub struct Cascade<'p> {
    project: &'p Project,
    /// By folder: whether its subfolders, and whether its file names, are named for languages.
    sorted_by_language: FxHashMap<String, (bool, bool)>,
    /// By folder: the paths that several of its files have before a language, as `keys` in `keys_nl.md`.
    translated: FxHashMap<String, FxHashSet<String>>,
    /// By the config of each site; `None` stands for the files of no site.
    defaults: FxHashMap<Option<RelPath>, Option<LanguageCode>>,
}

impl<'p> Cascade<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self {
            project,
            sorted_by_language: FxHashMap::default(),
            translated: FxHashMap::default(),
            defaults: FxHashMap::default(),
        }
    }

    pub fn language_of(&mut self, path: &RelPath) -> Option<LanguageCode> {
        let project = self.project;
        let site = project.sites.of(path);
        let in_path = self.in_path(path, site);
        let known = self.defaults.entry(site.map(|site| site.config.clone()));
        let default = *known.or_insert_with(|| default_language(project, site));
        // Below `pt/`, a site in `pt-BR` is still Brazilian.
        if in_path == default.map(LanguageCode::without_region) {
            return default;
        }
        in_path.or(default)
    }

    fn in_path(&mut self, path: &RelPath, site: Option<&Site>) -> Option<LanguageCode> {
        let is_declared = |language: LanguageCode| {
            let mut tags = site.iter().flat_map(|site| site.languages.iter().chain(&site.language));
            tags.any(|tag| LanguageCode::of_tag(tag).is_some_and(|it| it.code == language.code))
        };
        let in_name = LanguageCode::of_name(path)
            .filter(|&code| is_declared(code) || self.is_sorted_by_language(path.folder()).1);
        let in_name_or_folder = in_name.or_else(|| {
            let in_folders = path.ancestors().skip(1).filter_map(|folder| {
                let (parent, name) = folder.rsplit_once('/').unwrap_or(("", folder));
                LanguageCode::of_tag(name)
                    .filter(|&code| is_declared(code) || self.is_sorted_by_language(parent).0)
            });
            // The outermost: below `de/`, a folder `it/` is a topic.
            in_folders.last()
        });
        in_name_or_folder.or_else(|| self.in_suffix(path))
    }

    /// `how-to.md` ends in a code too, and `tax-de.md` may be about Germany. So one counts only
    /// beside the same name with another, and with the original: one in English or without a code.
    fn in_suffix(&mut self, path: &RelPath) -> Option<LanguageCode> {
        let (base, language) = LanguageCode::of_suffix(path)?;
        let translated = self.translated.entry(path.folder().to_owned()).or_insert_with(|| {
            let entries = self.project.tree.list(&path.parent());
            let mut languages: FxHashMap<&str, Vec<LanguageCode>> = FxHashMap::default();
            let pages = entries.iter().filter(|entry| entry.path.is_document());
            for (base, language) in pages.filter_map(|it| LanguageCode::of_suffix(&it.path)) {
                languages.entry(base).or_default().push(language);
            }
            let has_plain = |base: &str| {
                let plain = |extension| self.project.tree.file(&format!("{base}.{extension}"));
                ["md", "mdx", "markdown"].into_iter().find_map(plain).is_some()
            };
            languages.retain(|base, languages| {
                let has_english = languages.iter().any(|language| language.is_english());
                are_languages(languages) && (has_english || has_plain(base))
            });
            languages.into_keys().map(str::to_owned).collect()
        });
        if translated.contains(base) { Some(language) } else { None }
    }

    fn is_sorted_by_language(&mut self, folder: &str) -> (bool, bool) {
        *self.sorted_by_language.entry(folder.to_owned()).or_insert_with(|| {
            let entries = self.project.tree.list(&RelPath::new(folder));
            let visible = entries.iter().filter(|entry| !entry.path.name().starts_with('.'));
            let (folders, files): (Vec<_>, Vec<_>) = visible.partition(|entry| entry.is_folder);
            let coded_folders: Vec<_> =
                folders.iter().filter_map(|it| LanguageCode::of_tag(it.path.name())).collect();
            let mut coded_names = files.iter().filter_map(|it| LanguageCode::of_name(&it.path));
            let first = coded_names.next();
            (
                folders.len() == 1 || are_languages(&coded_folders),
                coded_names.any(|code| Some(code) != first),
            )
        })
    }
}

/// Whether the codes in some neighbouring names are meant as languages: `it` and `hr` are not.
fn are_languages(codes: &[LanguageCode]) -> bool {
    codes.len() > 1 && codes.iter().any(|code| code.is_telling())
}

/// The language of the site's config, else the one that all of its layouts give.
fn default_language(project: &Project, site: Option<&Site>) -> Option<LanguageCode> {
    static HTML_LANG: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i-u:<html\s)(?:[^>]*[ \t\n])?lang=["']?([A-Za-z0-9_-]+)["'> ]"#).unwrap()
    });
    let tree = &project.tree;
    site.and_then(|site| LanguageCode::of_tag(site.language.as_ref()?)).or_else(|| {
        let layouts = match site {
            Some(site) => site.layout_files(tree),
            None => LAYOUT_FOLDERS.iter().flat_map(|it| tree.files_under(it)).cloned().collect(),
        };
        let mut codes = layouts.iter().filter_map(|path| {
            LanguageCode::of_tag(&HTML_LANG.captures(&tree.read(path).ok()?)?[1])
        });
        codes.next().filter(|&first| codes.all(|other| other.code == first.code))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_gives_its_language_and_a_word_gives_none() {
        for tag in ["pt", "pt-BR", "PT_br", "pt-Latn-BR"] {
            assert_eq!(LanguageCode::of_tag(tag).map(LanguageCode::as_str), Some("pt"), "{tag}");
        }
        assert_eq!(LanguageCode::of_tag("en"), Some(LanguageCode::ENGLISH));
        for word in ["python", "js", "my-blog", "de-", "é", ""] {
            assert_eq!(LanguageCode::of_tag(word), None, "{word}");
        }
    }
}
