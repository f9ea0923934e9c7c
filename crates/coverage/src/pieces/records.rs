//! The pieces inside a data file: which objects, rows or resources are each a thing of the game.

use std::borrow::Cow;
use std::mem::discriminant;

use canonry_game::{KIND_FIELDS, parse_data};
use canonry_syntax::text::BOM;
use canonry_syntax::{Data, DataFormat, Entry, Value};
use regex::regex;
use rustc_hash::FxHashSet;

use super::files::{File, FileFormat, is_passed_over};
use crate::words::{ContentType, Lexicon, Role, Token};

const WRAPPERS: [&str; 2] = ["entries", "data"];
/// How many rows of titles a sheet may have above its header.
const MOST_TITLES: usize = 3;

#[derive(Default)]
pub struct Record {
    /// Identifiers first, then names, then bare numbers.
    pub identities: Vec<String>,
    /// The types that its `type`, `category`, `kind` or `is_boss` name.
    pub says: Vec<ContentType>,
    pub is_dropped: bool,
    pub offset: usize,
}

pub enum RecordCount {
    /// The file as a whole is at most one piece.
    One(Record),
    Many(Vec<(ContentType, Record)>),
    /// A collection that is not empty, and has nothing that reads as a record.
    NoRecords,
    /// With the reason.
    Unreadable(String),
}

/// Reads the records of one file.
pub struct Records<'a> {
    pub file: &'a File<'a>,
    /// The type of the file, if its path or its class gives it one.
    pub content: Option<ContentType>,
    pub lexicon: &'a Lexicon,
}

/// The class of a `.tres` that holds data, which may be empty; `None` for a material or the like.
pub fn resource_class(text: &str) -> Option<&str> {
    let header = text.lines().next().filter(|line| line.contains(r#" type="Resource""#))?;
    let (_, rest) = header.split_once(r#"script_class=""#).unwrap_or_default();
    rest.split('"').next()
}

impl Records<'_> {
    pub fn read(&self, text: &str) -> RecordCount {
        match self.file.format {
            _ if text.trim_start_matches(BOM).trim().is_empty() => {
                RecordCount::One(Record::default())
            }
            FileFormat::Structured(format) => match parse_data(format, text) {
                Ok(value) => match self.structured(&value) {
                    RecordCount::Many(records) if records.is_empty() && !is_empty(&value) => {
                        RecordCount::NoRecords
                    }
                    count => count,
                },
                Err(error) => RecordCount::Unreadable(error.message),
            },
            FileFormat::Sheet => self.sheet(text),
            FileFormat::GodotResource => self.godot(text),
            FileFormat::UnityAsset => self.unity(text),
            FileFormat::Opaque if self.is_collection() => RecordCount::Unreadable(format!(
                "the records of a .{} file are not read",
                self.file.path.extension()
            )),
            _ => RecordCount::One(Record::default()),
        }
    }

    fn is_collection(&self) -> bool {
        self.content.is_some_and(|content| self.file.is_collection(content))
    }

    fn many(&self, records: Vec<Record>) -> RecordCount {
        // Tiles, spawn points and lines of speech have no names, and make up one piece.
        let are_parts = records.iter().all(|record| record.identities.is_empty())
            && !self.is_collection()
            && (records.is_empty() || !self.file.is_plural());
        match self.content.filter(|_| !are_parts) {
            Some(content) => RecordCount::Many(records.into_iter().map(|x| (content, x)).collect()),
            None => RecordCount::One(Record::default()),
        }
    }

    fn structured(&self, value: &Value) -> RecordCount {
        if let Data::List(_) = value.data {
            return self.many(self.records_in(value));
        }
        let whole = self.object(value);
        let mut keyed: Vec<_> =
            value.entries().iter().flat_map(|entry| self.under_key(entry)).collect();
        if !whole.identities.is_empty() && (keyed.is_empty() || !self.is_collection()) {
            return RecordCount::One(whole);
        }
        if !keyed.is_empty() {
            keyed.extend(self.other_groups(value));
            return RecordCount::Many(keyed);
        }
        let wrapped = WRAPPERS.iter().find_map(|key| value.get(key).filter(|x| is_container(x)));
        // `boots.json` may be one item, whose fields are not all objects.
        let is_map =
            value.entries().iter().all(|x| is_container(&x.value) || is_passed_over(&x.key));
        if self.is_collection() || self.file.is_plural() && (is_map || wrapped.is_some()) {
            return self.many(self.records_in(wrapped.unwrap_or(value)));
        }
        RecordCount::One(whole)
    }

    /// The records under a key that is the noun of a type, such as `"bosses": […]`.
    fn under_key(&self, entry: &Entry) -> Vec<(ContentType, Record)> {
        let words = self.lexicon.telling_words(&entry.key);
        let Some(noun) = words.last().and_then(|word| word.meaning.noun) else { return vec![] };
        let is_own = self.content.is_some_and(|own| own.covers(noun.content));
        let is_open = self.file.folder.holds_data && self.file.folder.content.is_none();
        if !is_own && !is_open {
            return Vec::new();
        }
        let reader = Records { content: Some(noun.content), ..*self };
        let records = reader.group(&entry.value);
        let counted = records.into_iter().filter(|x| is_own || !x.identities.is_empty());
        counted.map(|record| (noun.content, record)).collect()
    }

    /// `"boss": { "id": … }` is one record, and `"enemies": { "bat": {…} }` holds them.
    fn group(&self, value: &Value) -> Vec<Record> {
        match self.object(value) {
            one if !one.identities.is_empty() => vec![one],
            _ => self.records_in(value),
        }
    }

    /// The records that a collection has under keys of its own choosing, such as `regular` beside
    /// `bosses`. Beside `enemies`, which holds them all, another key is about something else.
    fn other_groups(&self, value: &Value) -> Vec<(ContentType, Record)> {
        let Some(own) = self.content.filter(|_| self.is_collection()) else { return Vec::new() };
        let (mut known, mut others) = (Vec::new(), Vec::new());
        for entry in value.entries().iter().filter(|entry| !is_passed_over(&entry.key)) {
            let words = self.lexicon.telling_words(&entry.key);
            let Some(last) = words.last().filter(|last| !last.is(Role::NotContent)) else {
                continue;
            };
            if !self.under_key(entry).is_empty() {
                known.push(&entry.value);
            }
            match last.content() {
                Some(named) if named == own && words.len() == 1 => return Vec::new(),
                // `potions` is a type only because this file teaches it.
                Some(named) if named == own || !named.is_learned() => {}
                _ => others.push(&entry.value),
            }
        }
        others.retain(|other| known.iter().any(|group| self.are_alike(group, other)));
        let records = others.into_iter().flat_map(|other| self.group(other));
        records.filter(|record| !record.identities.is_empty()).map(|record| (own, record)).collect()
    }

    /// Whether two groups can hold the same kind of thing. A map beside a list holds settings, and
    /// factions share no field with bosses but their names.
    fn are_alike(&self, one: &Value, other: &Value) -> bool {
        let (own, others) = (self.fields_of(one), self.fields_of(other));
        let have_only_names = own.is_empty() && others.is_empty();
        discriminant(&one.data) == discriminant(&other.data)
            && (have_only_names || own.iter().any(|field| others.contains(field)))
    }

    /// The fields of a group's first record, less those that name it.
    fn fields_of<'v>(&self, group: &'v Value) -> Vec<&'v str> {
        let first = match &group.data {
            Data::Map(entries) => entries.first().map(|entry| &entry.value),
            _ => group.items().first(),
        };
        let is_name = |key: &str| {
            let words = self.lexicon.name_words(key);
            words.split_last().is_some_and(|(last, earlier)| self.identifies(earlier, last))
        };
        let keys = first.into_iter().flat_map(Value::entries).map(|entry| entry.key.as_str());
        keys.filter(|key| !is_name(key)).collect()
    }

    /// The objects of an array; or the object values of a map, and the objects in its arrays.
    pub fn records_in(&self, value: &Value) -> Vec<Record> {
        let objects = |list: &Value| -> Vec<Record> {
            let objects = list.items().iter().filter(|item| matches!(item.data, Data::Map(_)));
            objects.map(|item| self.object(item)).collect()
        };
        let Data::Map(entries) = &value.data else { return objects(value) };
        let entries = entries.iter().filter(|entry| !is_passed_over(&entry.key));
        let records = entries.flat_map(|entry| {
            let mut records = objects(&entry.value);
            if let (Data::Map(_), [record]) = (&entry.value.data, &mut records[..]) {
                let place = if is_number(&entry.key) { record.identities.len() } else { 0 };
                record.identities.insert(place, entry.key.clone());
                record.offset = entry.key_span.start();
            }
            records
        });
        records.collect()
    }

    fn object(&self, value: &Value) -> Record {
        let fields = value.entries().iter();
        self.record(fields.filter_map(|x| Some((&*x.key, x.value.as_str()?))), value.span.start())
    }

    fn record<'t>(
        &self,
        fields: impl Iterator<Item = (&'t str, &'t str)>,
        offset: usize,
    ) -> Record {
        let mut record = Record { offset, ..Record::default() };
        let mut identities = Vec::new();
        for (key, value) in fields.filter(|(_, value)| !value.trim().is_empty()) {
            match &self.lexicon.name_words(key)[..] {
                [word] if word.text == "status" => {
                    // `cut from the demo`, and not `bleeding cut`.
                    let words = self.lexicon.tokens(value);
                    let first = words.iter().find(|word| word.is_word());
                    record.is_dropped = first.is_some_and(|word| word.is(Role::Dropped));
                }
                [word] if KIND_FIELDS.contains(&&*word.text) => {
                    let words = self.lexicon.name_words(value);
                    record.says.extend(words.iter().filter_map(Token::content));
                }
                [is, what] if is.text == "is" => {
                    let holds = value == "1" || value.eq_ignore_ascii_case("true");
                    record.says.extend(what.content().filter(|_| holds));
                }
                [earlier @ .., last] if self.identifies(earlier, last) => {
                    identities.push((is_number(value), !last.is(Role::IdColumn), value.trim()));
                }
                _ => {}
            }
        }
        identities.sort_by_key(|&(is_number, is_name, _)| (is_number, is_name));
        record.identities = identities.into_iter().map(|(.., text)| text.to_owned()).collect();
        record
    }

    /// `id`, `displayName` and an enemy's `enemy_id` do; its `skill_id` does not.
    fn identifies(&self, earlier: &[Token], last: &Token) -> bool {
        let is_own = |word: &Token| match (self.content, word.content()) {
            (Some(own), Some(named)) => own.is_related(named),
            (own, _) => own.is_none(),
        };
        last.is_any(&[Role::IdColumn, Role::NameColumn])
            && earlier.len() <= 1
            && earlier.iter().all(is_own)
    }

    fn sheet(&self, text: &str) -> RecordCount {
        let body = text.trim_start_matches(BOM);
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter(body)).has_headers(false).flexible(true);
        let rows = reader.from_reader(body.as_bytes()).into_records().flatten();
        let filled = |row: &csv::StringRecord| row.iter().filter(|x| !x.trim().is_empty()).count();
        let mut rows: Vec<_> = rows.filter(|row| filled(row) > 0).collect();
        // `#001` is an id, unless other rows go by a bare number: then it is commented out.
        let has_bare_ids = rows.iter().any(|row| !row[0].is_empty() && is_number(&row[0]));
        rows.retain(|row| match row[0].strip_prefix('#') {
            // A header may call its first column `#`.
            None | Some("") => true,
            Some(rest) => is_number(rest) && !has_bare_ids && filled(row) > 1,
        });
        // A title fills one cell, above a header that fills several.
        let titles = rows.iter().take(MOST_TITLES + 1).position(|row| filled(row) > 1);
        let mut rows = rows.into_iter().skip(titles.unwrap_or(0));
        let header = rows.next().unwrap_or_default();
        // A grid of tiles has no header.
        if header.iter().all(|cell| cell.trim().parse::<i64>().is_ok()) {
            return self.many(Vec::new());
        }
        let is_total = |row: &csv::StringRecord| {
            let label = row.iter().find(|cell| !cell.trim().is_empty()).unwrap_or_default();
            let words = self.lexicon.tokens(label);
            let mut words = words.iter().filter(|word| word.is_word());
            words.next().is_some_and(|word| word.is(Role::Placeholder)) && words.next().is_none()
        };
        let records = rows.filter(|row| &row[0] != "#" && !is_total(row)).map(|row| {
            let start = row.position().map_or(0, |position| position.byte() as usize);
            let rest = body.get(start..).unwrap_or_default().trim_start_matches(['\r', '\n']);
            let mut record = self.record(header.iter().zip(&row), text.len() - rest.len());
            if record.identities.is_empty() {
                record.identities.push(row[0].trim().to_owned());
            }
            record
        });
        self.many(records.collect())
    }

    fn godot(&self, text: &str) -> RecordCount {
        // `id = &"bat"` in a Godot resource.
        let godot_field = regex!(r#"(?mR)^(\w+) = &?(?:"([^"\r\n]*)"|(true))"#);
        let starts: Vec<usize> = text.match_indices("\n[").map(|(at, _)| at + 1).collect();
        let ends = starts.iter().skip(1).copied().chain([text.len()]);
        let sections = starts.iter().zip(ends).map(|(&start, end)| (start, &text[start..end]));
        let record = |(start, section)| {
            let fields = godot_field.captures_iter(section).map(|found| found.extract().1);
            self.record(fields.map(|[key, value]| (key, value)), start)
        };
        let (main, others): (Vec<_>, Vec<_>) =
            sections.partition(|(_, section)| section.starts_with("[resource]"));
        let whole = main.last().copied().map(record).unwrap_or_default();
        if !whole.identities.is_empty() || !self.is_collection() {
            return RecordCount::One(whole);
        }
        // A resource that another one holds, such as an enemy's attack, is a part of it.
        let parts: FxHashSet<&str> = (others.iter())
            .flat_map(|(_, section)| section.split("SubResource(").skip(1))
            .filter_map(|rest| Some(rest.split_once(')')?.0.trim_matches([' ', '"'])))
            .collect();
        let records = others.iter().copied().filter(|(_, section)| {
            let header = section.lines().next().unwrap_or_default();
            let (_, id) = header.split_once(" id=").unwrap_or_default();
            header.starts_with(r#"[sub_resource type="Resource""#)
                && !parts.contains(id.trim_matches([' ', '"', ']']))
        });
        self.many(records.map(record).collect())
    }

    fn unity(&self, text: &str) -> RecordCount {
        // A field of a Unity asset, or the first field of an item in one of its lists.
        let unity_field = regex!(r"(?mR)^  (- |)(\w+): ([^{\[\s].*)$");
        let (mut fields, mut listed) = (Vec::new(), Vec::new());
        for found in unity_field.captures_iter(text) {
            let [dash, key, value] = found.extract().1;
            let value = unquoted(value);
            if dash.is_empty() {
                fields.push((key, value));
            } else {
                listed.push(self.record([(key, &*value)].into_iter(), found.get_match().start()));
            }
        }
        listed.retain(|record| !record.identities.is_empty());
        let whole = self.record(fields.iter().map(|(key, value)| (*key, &**value)), 0);
        if whole.identities.is_empty() && self.is_collection() {
            return self.many(listed);
        }
        RecordCount::One(whole)
    }
}

/// Spreadsheets save with semicolons where the comma is the decimal mark.
fn delimiter(sheet: &str) -> u8 {
    let lines = sheet.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("# "));
    let top = lines.take(MOST_TITLES + 1).find(|line| line.contains([';', '\t', ',']));
    let times = |mark: &u8| top.unwrap_or_default().bytes().filter(|byte| byte == mark).count();
    [b';', b'\t', b','].into_iter().max_by_key(times).unwrap_or(b',')
}

/// Unity quotes a name that is not ASCII, and writes it with YAML's escapes.
fn unquoted(scalar: &str) -> Cow<'_, str> {
    let parsed = scalar.starts_with(['"', '\'']).then(|| parse_data(DataFormat::Yaml, scalar));
    match parsed {
        Some(Ok(Value { data: Data::String(text), .. })) => Cow::Owned(text),
        _ => Cow::Borrowed(scalar),
    }
}

/// `[]`, and also `{ "version": 1, "enemies": [] }`.
fn is_empty(value: &Value) -> bool {
    let Data::Map(entries) = &value.data else { return value.items().is_empty() };
    let entries = entries.iter().filter(|entry| !is_passed_over(&entry.key));
    let (containers, scalars): (Vec<_>, Vec<_>) = entries.partition(|it| is_container(&it.value));
    if containers.is_empty() {
        return scalars.is_empty();
    }
    containers.iter().all(|entry| is_empty(&entry.value))
}

fn is_container(value: &Value) -> bool {
    matches!(value.data, Data::Map(_) | Data::List(_))
}

fn is_number(text: &str) -> bool {
    text.trim().bytes().all(|byte| byte.is_ascii_digit())
}
