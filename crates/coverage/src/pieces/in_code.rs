//! Content that is kept in source code: what can be counted of it, and what only hints at it.

use canonry_project::Project;
use canonry_syntax::prose::identifier_words;
use canonry_syntax::text::{LineIndex, RelPath, Span};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Piece;
use super::files::FileFormat;
use crate::code::{self, Kind};
use crate::inputs::EngineFolders;
use crate::words::{ContentType, Lexicon, Role, Token, has};

/// Files in which a game may be built, and which are not looked into.
const CLOSED: [&str; 8] = ["uasset", "umap", "unity", "tscn", "rbxl", "rbxlx", "yyp", "c3proj"];
/// A longer string is no name.
const LONGEST_NAME: usize = 60;

#[derive(Default)]
pub struct CodeContent {
    /// The enums and tables that are named for a type.
    pub tables: Vec<CodeTable>,
    /// What a planned name may mean: a script, a member of any table, or a string in a script that
    /// is named for a type. Only the strings have a `content`.
    pub names: Vec<Piece>,
    /// For each type that the game has a word for, the file likeliest to hold it.
    pub mentions: FxHashMap<ContentType, RelPath>,
    /// A script or a scene, if the game has any.
    pub any_file: Option<RelPath>,
}

pub struct CodeTable {
    pub content: ContentType,
    /// It is named as `ItemType` is, and so may list classes and not pieces.
    pub lists_kinds: bool,
    pub pieces: Vec<Piece>,
}

#[derive(Default)]
struct Script {
    tables: Vec<CodeTable>,
    names: Vec<Piece>,
    /// Of its identifiers and strings, in lower case.
    words: FxHashSet<String>,
}

impl CodeContent {
    pub fn find(project: &Project, folders: &EngineFolders, lexicon: &Lexicon) -> Self {
        let is_code = |path: &RelPath| FileFormat::of(path) == Some(FileFormat::Code);
        let mut paths = folders.own_files(project);
        paths.retain(|path| is_code(path) || path.is_html() || path.has_extension(&CLOSED));
        let read = |path: &&RelPath| {
            if path.has_extension(&CLOSED) {
                Script::default()
            } else {
                script(project, path, lexicon)
            }
        };
        let scripts: Vec<Script> = paths.par_iter().map(read).collect();

        let mut found = Self::default();
        // A file that is named for a type comes before one that only speaks of it.
        for &path in &paths {
            found.mention(path.stem(), path, lexicon);
        }
        let mut seen = FxHashSet::default();
        for (&path, script) in paths.iter().zip(scripts) {
            if !script.words.is_empty() || path.has_extension(&CLOSED) {
                found.any_file.get_or_insert_with(|| path.clone());
            }
            for word in script.words.into_iter().chain(identifier_words(path.folder())) {
                if !seen.contains(&word) {
                    found.mention(&word, path, lexicon);
                    seen.insert(word);
                }
            }
            found.tables.extend(script.tables);
            found.names.extend(script.names);
        }
        found
    }

    fn mention(&mut self, name: &str, path: &RelPath, lexicon: &Lexicon) {
        for content in lexicon.name_words(name).iter().filter_map(Token::content) {
            self.mentions.entry(content).or_insert_with(|| path.clone());
        }
    }
}

fn script(project: &Project, path: &RelPath, lexicon: &Lexicon) -> Script {
    let Ok(text) = project.tree.read(path) else {
        // It is there, though nothing is known of it but its name.
        return Script { words: identifier_words(path).into_iter().collect(), ..Script::default() };
    };
    let (tokens, lines) = (code::tokens(path, &text), LineIndex::new(&text));
    let piece = |content, names: &[&str], line| Piece {
        content,
        shown: names[0].to_owned(),
        names: names.iter().map(|&name| name.to_owned()).collect(),
        path: path.clone(),
        line,
        is_scene: false,
    };
    let line_of = |part: &str| lines.line(Span::of(part, &text).start());

    let mut script = Script::default();
    let texts = tokens.iter().filter(|token| token.text.len() <= LONGEST_NAME);
    let distinct: FxHashSet<&str> = texts.clone().map(|token| token.text).collect();
    script.words.extend(distinct.into_iter().flat_map(identifier_words));
    if path.is_html() || tokens.is_empty() {
        return script;
    }
    script.names.push(piece(None, &[path.stem()], 1));
    for table in code::tables(&tokens) {
        let members = |content| {
            table.members.iter().map(move |names| piece(content, names, line_of(names[0])))
        };
        script.names.extend(members(None));
        if let Some((content, lists_kinds)) = subject(table.name, table.is_enum, lexicon) {
            let pieces = members(Some(content)).collect();
            script.tables.push(CodeTable { content, lists_kinds, pieces });
        }
    }
    if let Some(content) = lexicon.name_words(path.stem()).iter().find_map(Token::content) {
        let strings = texts.filter(|token| token.kind == Kind::String);
        script.names.extend(strings.map(|it| piece(Some(content), &[it.text], line_of(it.text))));
    }
    script
}

/// The type that a table of this name lists in full, and whether it speaks of its kinds. `ENEMIES`,
/// `ENEMY_DATA` and the enum `EnemyId` do; `ENEMY_COLORS` may cover only some.
fn subject(name: &str, is_enum: bool, lexicon: &Lexicon) -> Option<(ContentType, bool)> {
    let words = lexicon.name_words(name);
    let is_padding = |word: &&Token| {
        // `EEnemyType` is Unreal's way.
        let is_of_enums = word.is_any(&[Role::Kind, Role::IdColumn]) || word.text == "e";
        let is_filler = word.is(Role::Filler) && !word.text.starts_with("config");
        is_filler
            || word.is_any(&[Role::All, Role::OneKind])
            || word.meaning.milestone.is_some()
            || is_enum && is_of_enums
    };
    let telling: Vec<&Token> = words.iter().filter(|word| !is_padding(word)).collect();
    let [word] = telling[..] else { return None };
    let noun = word.meaning.noun.filter(|noun| noun.plural || is_enum || words.len() > 1)?;
    Some((noun.content, has(&words, Role::Kind) || has(&words, Role::OneKind)))
}
