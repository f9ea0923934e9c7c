//! From one file to its pieces. Only files that may hold content are read.

use canonry_project::Project;
use canonry_syntax::text::{LineIndex, RelPath};
use rayon::prelude::*;
use regex::Regex;

use super::files::{File, FileFormat, Folder, ends_type};
use super::piece::{BuiltContent, Obstacle, ObstacleKind, Piece};
use super::records::{Record, RecordCount, Records, resource_class};
use crate::settings::Search;
use crate::words::{ContentType, Lexicon, Token};

/// What an engine keeps beside each file.
const SIDECARS: [&str; 3] = ["meta", "import", "uid"];

pub struct Finder<'a> {
    pub project: &'a Project,
    pub lexicon: &'a Lexicon,
}

impl Finder<'_> {
    pub fn in_file(&self, file: &File) -> BuiltContent {
        let content = file.content();
        match file.format {
            FileFormat::Code => BuiltContent::default(),
            FileFormat::DialogueScript => {
                self.whole(file, Some(ContentType::Dialogue), Record::default())
            }
            FileFormat::Map | FileFormat::GodotScene if content.is_none() => {
                self.whole(file, None, Record::default())
            }
            _ => self.in_data(file, content, false),
        }
    }

    /// `is_named` says that the settings name the file, so that its own name does not matter.
    fn in_data(
        &self,
        file: &File,
        mut content: Option<ContentType>,
        is_named: bool,
    ) -> BuiltContent {
        let text = match (file.format, content) {
            (FileFormat::BinaryTable, _) => {
                return obstacle(content, file, ObstacleKind::BinaryTable);
            }
            (FileFormat::Structured(_), None) if file.folder.holds_data => self.read(file),
            (FileFormat::GodotResource, _)
            | (FileFormat::Structured(_) | FileFormat::Sheet | FileFormat::Opaque, Some(_)) => {
                self.read(file)
            }
            // An asset may well be binary.
            (FileFormat::UnityAsset, Some(_)) => Ok(self.read(file).unwrap_or_default()),
            (_, Some(_)) => Ok(String::new()),
            (_, None) => return BuiltContent::default(),
        };
        if let (FileFormat::GodotResource, Ok(text), false) = (file.format, &text, is_named) {
            let Some(class) = resource_class(text) else { return BuiltContent::default() };
            content = content.or_else(|| ends_type(self.lexicon.telling_words(class).iter()));
        }
        let holding = match &text {
            Ok(text) => Records { file, content, lexicon: self.lexicon }.read(text),
            Err(why) => RecordCount::Unreadable(why.clone()),
        };
        match (holding, content) {
            (RecordCount::Many(records), _) => self.each(file, &text.unwrap_or_default(), records),
            (_, None) => BuiltContent::default(),
            (RecordCount::NoRecords, _) => obstacle(content, file, ObstacleKind::NoRecords),
            (RecordCount::Unreadable(why), Some(own)) if file.is_collection(own) => {
                obstacle(content, file, ObstacleKind::Unreadable(why))
            }
            (RecordCount::Unreadable(why), _) => obstacle(
                content,
                file,
                ObstacleKind::Malformed(why),
            )
            .joined(self.whole(file, content, Record::default())),
            (RecordCount::One(record), Some(own))
                if !is_named && record.identities.is_empty() && file.is_bare(own) =>
            {
                BuiltContent::default()
            }
            (RecordCount::One(record), _) => self.whole(file, content, record),
        }
    }

    fn read(&self, file: &File) -> Result<String, String> {
        self.project.tree.read(file.path).map_err(|error| error.to_string())
    }

    /// The file as one piece.
    fn whole(&self, file: &File, content: Option<ContentType>, mut record: Record) -> BuiltContent {
        let shown = file.distinct_name();
        // The file's name tells more than a bare number does.
        let named = record.identities.iter().take_while(|name| name.parse::<u64>().is_err());
        record.identities.insert(named.count(), shown.clone());
        let pieces = self.piece(file, content, record, shown, 1).into_iter().collect();
        BuiltContent { pieces, obstacles: Vec::new() }
    }

    fn each(&self, file: &File, text: &str, records: Vec<(ContentType, Record)>) -> BuiltContent {
        let lines = LineIndex::new(text);
        let pieces = records.into_iter().zip(1..).filter_map(|((content, record), number)| {
            let unnamed = || format!("{} #{number}", file.path.stem());
            let shown = record.identities.first().cloned().unwrap_or_else(unnamed);
            let line = lines.line(record.offset);
            self.piece(file, Some(content), record, shown, line)
        });
        BuiltContent { pieces: pieces.collect(), obstacles: Vec::new() }
    }

    fn piece(
        &self,
        file: &File,
        content: Option<ContentType>,
        record: Record,
        shown: String,
        line: u32,
    ) -> Option<Piece> {
        let identity = record.identities.first().map(|name| self.lexicon.name_words(name));
        let words = file.path_words().chain(identity.iter().flatten());
        let named = words.filter_map(Token::content).chain(record.says.iter().copied());
        let subtype = named.filter(|named| content.is_some() && named.parent() == content).min();
        let (path, is_scene) = (file.path.clone(), file.format.is_scene());
        let (content, names) = (subtype.or(content), record.identities);
        (!record.is_dropped).then_some(Piece { content, shown, names, path, line, is_scene })
    }

    pub fn in_search(&self, search: &Search) -> BuiltContent {
        let tree = &self.project.tree;
        // The walk enters no hidden folder, but the settings may name one.
        let fixed = search.globs.iter().filter_map(|glob| glob.split(['*', '?', '[', '{']).next());
        let hidden = fixed.filter_map(|start| tree.folder(start.rsplit_once('/')?.0));
        let hidden = hidden.filter(|folder| folder.segments().any(|name| name.starts_with('.')));
        let hidden: Vec<RelPath> =
            hidden.flat_map(|folder| tree.all_files_under(&folder)).collect();
        let paths = tree
            .files()
            .par_iter()
            .chain(&hidden)
            .filter(|x| search.paths.is_match(x.as_str()) && !x.has_extension(&SIDECARS));
        let found = paths.map(|path| {
            let folder = Folder::new(path.folder(), self.lexicon);
            let file = File::new(
                path,
                FileFormat::of(path).unwrap_or(FileFormat::Code),
                &folder,
                self.lexicon,
            );
            match &search.pattern {
                Some(pattern) => self.matches(&file, search.content, pattern),
                None => self.in_data(&file, Some(search.content), true),
            }
        });
        found.reduce(BuiltContent::default, BuiltContent::joined)
    }

    fn matches(&self, file: &File, content: ContentType, pattern: &Regex) -> BuiltContent {
        let text = match self.read(file) {
            Ok(text) => text,
            Err(why) => return obstacle(Some(content), file, ObstacleKind::Unreadable(why)),
        };
        let records = pattern.captures_iter(&text).zip(1..).map(|(found, number)| {
            let unnamed = || format!("{} #{number}", file.path);
            let name = found.get(1).map_or_else(unnamed, |name| name.as_str().to_owned());
            let offset = found.get_match().start();
            (content, Record { identities: vec![name], offset, ..Record::default() })
        });
        self.each(file, &text, records.collect())
    }
}

fn obstacle(content: Option<ContentType>, file: &File, kind: ObstacleKind) -> BuiltContent {
    let obstacle = content.map(|content| Obstacle { content, path: file.path.clone(), kind });
    BuiltContent { pieces: Vec::new(), obstacles: obstacle.into_iter().collect() }
}
