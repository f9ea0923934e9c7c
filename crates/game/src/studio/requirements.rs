//! The registry of technical requirements, each of which has an id such as `TR-tides-001`.

use std::collections::BTreeMap;

use canonry_model::Location;
use canonry_project::Project;
use canonry_project::file_names::last_segment;
use canonry_syntax::text::fold_case;
use canonry_syntax::{DataFormat, Value};
use regex::{Regex, regex};

use super::REQUIREMENTS;
use crate::parse_data;

#[derive(Default)]
pub struct Requirements {
    /// By [`Self::key`]: the file name of its GDD, if it has one.
    pub all: BTreeMap<(String, u32), Option<String>>,
    /// Where and why the file is not YAML. Its ids are read all the same.
    pub problem: Option<(Location, String)>,
}

pub(super) fn id_pattern() -> &'static Regex {
    regex!(r"(?-u:\b)TR-[A-Za-z][A-Za-z0-9_-]*-[0-9]+(?-u:\b)")
}

impl Requirements {
    pub fn read(project: &Project) -> Self {
        let mut requirements = Self::default();
        let Some(path) = project.tree.file(REQUIREMENTS) else { return requirements };
        let text = match project.tree.read(&path) {
            Ok(text) => text,
            Err(error) => {
                requirements.problem = Some((Location::file(&path), error.to_string()));
                return requirements;
            }
        };
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        for id in lines.flat_map(|line| id_pattern().find_iter(line)) {
            requirements.all.insert(Self::key(id.as_str()), None);
        }
        match parse_data(DataFormat::Yaml, &text) {
            Ok(root) => root.walk().for_each(|row| requirements.note_document(row)),
            Err(error) => {
                requirements.problem = Some((Location::new(&path, error.span), error.message))
            }
        }
        requirements
    }

    fn note_document(&mut self, row: &Value) {
        let [id, gdd] = ["id", "gdd"].map(|key| row.get(key).and_then(Value::as_str));
        if let Some(document) = id.and_then(|id| self.all.get_mut(&Self::key(id))) {
            *document = gdd.map(|path| last_segment(path).to_owned());
        }
    }

    /// The prefix of an id in lower case, and its number. `TR-Tides-1` is `TR-tides-001`.
    pub fn key(id: &str) -> (String, u32) {
        let mut prefix = id;
        let mut number = 0;
        // In the range `TR-tides-001-004` the first number is the id's.
        while let Some((start, last)) = prefix.rsplit_once('-')
            && let Ok(last) = last.parse()
        {
            (prefix, number) = (start, last);
        }
        (fold_case(prefix), number)
    }
}
