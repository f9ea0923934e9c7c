//! Finding and loading Hunspell dictionaries. No program is run.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use canonry_project::Project;
use canonry_syntax::text::RelPath;
use encoding_rs::{Encoding, UTF_8};
use regex::regex;

use super::language::LanguageCode;

/// The `.aff` file of each language, and of each of its regions, that has one.
pub struct Dictionaries(BTreeMap<LanguageCode, RelPath>);

impl Dictionaries {
    /// Looks in the `configured` folder, then in those of `DICPATH`, then in the system's.
    pub fn find(project: &Project, configured: Option<&str>) -> Result<Self> {
        let files = project.tree.files_view();
        if let Some(folder) = configured {
            let is_folder = files.is_folder(folder) == Some(true);
            ensure!(is_folder, "`dictionaries` names `{folder}`, which is not a folder");
        }
        let searched = files
            .system()
            .dictionary_folders()
            .into_iter()
            .map(|folder| RelPath::new(project.workdir.absolute(folder).to_string_lossy()));
        let configured = configured.map(|folder| RelPath::new(folder.trim_end_matches('/')));

        let mut found = BTreeMap::new();
        for folder in configured.into_iter().chain(searched) {
            let paths = files.list(&folder).into_iter().map(|entry| entry.path);
            let mut affixes: Vec<RelPath> = paths.filter(|it| it.extension() == "aff").collect();
            // `de`, then `de_DE`, then `de_AT`.
            affixes.sort_by_key(|path| match path.stem().split_once(['_', '-']) {
                None => 0,
                Some((language, region)) => 2 - u8::from(language.eq_ignore_ascii_case(region)),
            });
            for path in affixes {
                if let Some(language) =
                    path.stem().split(['_', '-']).next().and_then(LanguageCode::of_tag)
                {
                    if let Some(with_region) = LanguageCode::of_tag(path.stem()) {
                        found.entry(with_region).or_insert(path.clone());
                    }
                    found.entry(language).or_insert(path);
                }
            }
        }
        Ok(Self(found))
    }

    pub fn has(&self, language: LanguageCode) -> bool {
        self.0.contains_key(&language.without_region())
    }

    /// The language, or its region, whose dictionary serves for `language`.
    pub fn nearest(&self, language: LanguageCode) -> LanguageCode {
        if self.0.contains_key(&language) { language } else { language.without_region() }
    }

    /// The dictionary of a language that has one, with the names of its files.
    pub fn load(
        &self,
        project: &Project,
        language: LanguageCode,
    ) -> Option<Result<(String, spellbook::Dictionary)>> {
        let stem = self.0.get(&language)?.strip_suffix(".aff")?;
        let loaded = read(project, stem).with_context(|| format!("the dictionary `{stem}`"));
        Some(loaded.map(|dictionary| (format!("{stem}.aff, {stem}.dic"), dictionary)))
    }
}

/// Both files are in the encoding that the `SET` line of the first names.
fn read(project: &Project, stem: &str) -> Result<spellbook::Dictionary> {
    let bytes = |extension| project.tree.files_view().read_bytes(&format!("{stem}.{extension}"));
    let (affixes, words) = (bytes("aff")?, bytes("dic")?);
    let label = affixes.split(|&byte| byte == b'\n').find_map(|line| line.strip_prefix(b"SET "));
    let label = label.map(|label| label.strip_prefix(b"microsoft-").unwrap_or(label));
    let encoding = label.and_then(Encoding::for_label).unwrap_or(UTF_8);
    let (mut affixes, mut words) = (encoding.decode(&affixes).0, encoding.decode(&words).0);
    if affixes.contains("FLAG num") && regex!(r"(?m)^[SP]FX[ \t]+0[ \t]").is_match(&affixes) {
        affixes = without_flag_zero(&affixes).into();
        words = without_flag_zero(&words).into();
    }
    // `MAP` has every mix of a word's accents tried for a suggestion, which takes most of the time.
    let affixes = regex!(r"(?m)^MAP[ \t].*").replace_all(&affixes, "");
    spellbook::Dictionary::new(&affixes, &words).map_err(|error| anyhow!("{error}"))
}

/// Hunspell takes 0 for a flag and `spellbook` does not, so it is given the last number there is.
fn without_flag_zero(text: &str) -> String {
    regex!(r"(?m)(^[SP]FX[ \t]+|[/,])0(?-u:\b)").replace_all(text, "${1}65535").into_owned()
}
