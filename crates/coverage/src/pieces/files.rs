//! What a file's path says of it: its form, its type, and whether it is content at all.

use canonry_syntax::DataFormat;
use canonry_syntax::prose::singular;
use canonry_syntax::text::{RelPath, nfc};

use crate::words::{ContentType, Lexicon, Role, Token, TokenKind, has};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileFormat {
    /// JSON, YAML or TOML.
    Structured(DataFormat),
    /// CSV or TSV.
    Sheet,
    GodotResource,
    UnityAsset,
    UnrealAsset,
    /// An Unreal data table, whose rows only the editor can read.
    BinaryTable,
    /// Text data that is not looked into.
    Opaque,
    Prefab,
    GodotScene,
    /// A scene that is a place, and never a thing in one.
    Map,
    DialogueScript,
    Code,
}

const FORMATS: &[(FileFormat, &[&str])] = &[
    (FileFormat::Structured(DataFormat::Json), &["json", "jsonc"]),
    (FileFormat::Structured(DataFormat::Yaml), &["yaml", "yml"]),
    (FileFormat::Structured(DataFormat::Toml), &["toml"]),
    (FileFormat::Sheet, &["csv", "tsv"]),
    (FileFormat::GodotResource, &["tres"]),
    (FileFormat::UnityAsset, &["asset"]),
    (FileFormat::UnrealAsset, &["uasset"]),
    (FileFormat::Opaque, &["ron", "xml"]),
    (FileFormat::Prefab, &["prefab"]),
    (FileFormat::GodotScene, &["tscn"]),
    (FileFormat::Map, &["unity", "umap", "tmx", "ldtk"]),
    (FileFormat::DialogueScript, &["dialogue", "ink", "yarn", "dtl"]),
    (
        FileFormat::Code,
        &["gd", "cs", "c", "cpp", "h", "hpp", "rs", "go", "java", "kt", "swift", "dart"],
    ),
    (FileFormat::Code, &["js", "mjs", "jsx", "ts", "tsx", "py", "lua", "luau"]),
];

const UNREAL_ART: [&str; 11] =
    ["T_", "M_", "MI_", "SM_", "SK_", "ABP_", "AM_", "WBP_", "NS_", "BT_", "BB_"];

impl FileFormat {
    pub fn of(path: &RelPath) -> Option<Self> {
        let &(format, _) = FORMATS.iter().find(|(_, extensions)| path.has_extension(extensions))?;
        match path.stem() {
            _ if format != Self::UnrealAsset => Some(format),
            stem if stem.starts_with("DT_") => Some(Self::BinaryTable),
            stem if stem.starts_with("BP_") => Some(Self::Prefab),
            stem if stem.ends_with("_BuiltData") => None,
            stem => (!UNREAL_ART.iter().any(|prefix| stem.starts_with(prefix))).then_some(format),
        }
    }

    pub fn is_scene(self) -> bool {
        matches!(self, Self::Prefab | Self::GodotScene | Self::Map)
    }
}

/// What the folders above a file say, which is the same for all of its neighbours.
pub struct Folder {
    /// The earliest type that any of them names.
    pub content: Option<ContentType>,
    /// It is a data folder, or lies below one.
    pub holds_data: bool,
    words: Vec<Token>,
}

impl Folder {
    pub fn new(path: &str, lexicon: &Lexicon) -> Self {
        let names: Vec<Vec<Token>> = path.split('/').map(|x| lexicon.name_words(x)).collect();
        let mut folder = Self { content: None, holds_data: false, words: names.concat() };
        for words in &names {
            // A design may plan `scenes`, but every engine has a folder of that name.
            let noun = words.iter().rfind(|word| !word.is(Role::Filler));
            let noun = noun.filter(|word| folder.holds_data || !word.is(Role::NotContent));
            folder.content = folder.content.into_iter().chain(noun.and_then(Token::content)).min();
            folder.holds_data |= is_data_folder(words);
        }
        folder
    }
}

/// Whether a key, or a file of this stem, holds settings beside the records.
pub fn is_passed_over(name: &str) -> bool {
    const SETTINGS: [&str; 5] = ["config", "meta", "metadata", "defaults", "version"];
    name.starts_with(['_', '$']) || SETTINGS.iter().any(|other| name.eq_ignore_ascii_case(other))
}

pub fn is_data_folder(name: &[Token]) -> bool {
    name.last().is_some_and(|word| word.is(Role::DataFolder))
}

pub struct File<'a> {
    pub path: &'a RelPath,
    pub format: FileFormat,
    pub folder: &'a Folder,
    /// Its stem; or the name of its folder, where the stem is filler: `enemies/bat/stats.json`.
    pub name: &'a str,
    words: Vec<Token>,
}

impl<'a> File<'a> {
    pub fn new(
        path: &'a RelPath,
        format: FileFormat,
        folder: &'a Folder,
        lexicon: &Lexicon,
    ) -> Self {
        let named = |name| Self { path, format, folder, name, words: lexicon.name_words(name) };
        let file = named(path.stem());
        if file.telling().next().is_some()
            || is_passed_over(file.name)
            || format == FileFormat::Code
        {
            return file;
        }
        named(path.segments().nth_back(1).unwrap_or_default())
    }

    pub fn is_scaffolding(&self) -> bool {
        let is_record = self.folder.content.is_some() && !self.format.is_scene();
        match &self.words[..] {
            [earlier @ .., last] if is_record && last.is(Role::Everyday) => {
                // `item_sample` is a sample of an item, and `blood_sample` is an item.
                let is_plain = |word: &Token| word.content().is_none() && !word.meaning.has_roles();
                has(earlier, Role::Scaffolding) || !earlier.last().is_some_and(is_plain)
            }
            words => has(words, Role::Scaffolding),
        }
    }

    /// Whether it is a scene that came with a bought asset. The game's own demo lies near the top.
    pub fn is_showcase(&self) -> bool {
        let is_deep = self.path.segments().count() > 3;
        self.format.is_scene()
            && (has(&self.folder.words, Role::Showcase)
                || is_deep && has(&self.words, Role::Showcase))
    }

    fn telling(&self) -> impl DoubleEndedIterator<Item = &Token> {
        self.words.iter().filter(|word| !word.is_any(&[Role::Filler, Role::Kind, Role::Affix]))
    }

    /// The type that its folders give it, or else the first or last word of its stem.
    pub fn content(&self) -> Option<ContentType> {
        let by_stem = ends_type(self.telling());
        let content = match self.folder.content {
            Some(ContentType::Characters) => {
                let actors = self.telling().filter_map(Token::content).filter(|x| x.is_actor());
                actors.min().unwrap_or(ContentType::Characters)
            }
            // `worlds/level_1.tscn`.
            Some(stated @ ContentType::Stated(_)) if self.format.is_scene() => {
                by_stem.unwrap_or(stated)
            }
            Some(content) => content,
            None if !self.format.is_scene() => by_stem?,
            None => by_stem.filter(|&content| {
                let is_numbered = self.words.iter().any(|word| word.shape == TokenKind::Digits);
                content.is_actor()
                    || is_numbered && (content == ContentType::Levels || content.is_learned())
            })?,
        };
        let is_thing =
            content.is_actor() || content.is_learned() || ContentType::Items.covers(content);
        match self.format {
            FileFormat::Map => (content == ContentType::Levels).then_some(content),
            FileFormat::GodotScene => {
                (is_thing || content == ContentType::Levels).then_some(content)
            }
            _ => Some(content),
        }
    }

    /// Whether its stem is only the noun of its type and filler: `enemy`, `equipment_config`.
    pub fn is_bare(&self, content: ContentType) -> bool {
        self.telling().all(|word| word.content().is_some_and(|named| named.covers(content)))
    }

    /// Whether its stem promises many pieces of its type: `healing_items`, `enemy_data`.
    pub fn is_collection(&self, content: ContentType) -> bool {
        let last = self.telling().next_back().and_then(|word| word.meaning.noun);
        let is_plural = last.is_some_and(|noun| noun.plural && noun.content.is_related(content));
        is_plural || self.is_bare(content) && self.telling().next().is_some()
    }

    /// Whether its stem ends in any plural, as `potions` does.
    pub fn is_plural(&self) -> bool {
        self.telling().next_back().is_some_and(|word| singular(&word.text).is_some())
    }

    /// What tells it from the other files of its type. Levels are often numbered anew in each
    /// numbered folder: `world_2/level_1`.
    pub fn distinct_name(&self) -> String {
        let is_number = |word: &Token| word.shape == TokenKind::Digits;
        let folder = self.path.segments().nth_back(1).unwrap_or_default();
        let is_numbered = self.telling().all(|word| is_number(word) || word.content().is_some());
        if is_numbered && self.name != folder && self.folder.words.last().is_some_and(is_number) {
            return nfc(&format!("{folder}/{}", self.name)).into_owned();
        }
        nfc(self.name).into_owned()
    }

    /// Every word of its path.
    pub fn path_words(&self) -> impl Iterator<Item = &Token> {
        self.folder.words.iter().chain(&self.words)
    }
}

/// The type that the last or the first of `words` names: `HealItem`, `enemy_bat`.
pub fn ends_type<'t>(mut words: impl DoubleEndedIterator<Item = &'t Token>) -> Option<ContentType> {
    let (last, first) = (words.next_back()?.meaning.noun, words.next().and_then(Token::content));
    match last {
        Some(noun) if noun.plural => Some(noun.content),
        _ => last.map(|noun| noun.content).into_iter().chain(first).min(),
    }
}
