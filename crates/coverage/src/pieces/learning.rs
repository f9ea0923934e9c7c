//! The further types that a game's data folders teach: `biomes/`, `blessings.json`, `"relics": […]`.

use std::collections::BTreeSet;

use canonry_project::Project;
use rayon::prelude::*;

use super::files::{File, Form, is_data_folder};
use super::records::Records;
use super::searched_folders;
use crate::inputs::{Layout, parse_data};
use crate::words::Vocabulary;

pub fn learn_types(project: &Project, layout: &Layout, vocabulary: &mut Vocabulary) {
    let mut folders = searched_folders(project, layout, vocabulary);
    folders.retain(|(folder, _)| folder.holds_data);
    let taught = folders.par_iter().flat_map_iter(|(folder, paths)| {
        let above = paths[0].folder().split('/');
        let below = above.skip_while(|name| !is_data_folder(&vocabulary.name_words(name)));
        let files = paths.iter().filter_map(|path| Some((path, Form::of(path)?)));
        let files = files.filter(|(_, form)| matches!(form, Form::Structured(_) | Form::Sheet));
        let files = files.map(|(path, form)| File::new(path, form, folder, vocabulary));
        let names = files.filter(|file| !file.is_scaffolding()).flat_map(|file| {
            let keys = keys_of_records(project, &file, vocabulary).unwrap_or_default();
            keys.into_iter().chain([file.path.stem().to_owned()])
        });
        below.map(str::to_owned).chain(names)
    });
    for name in taught.collect::<BTreeSet<String>>() {
        vocabulary.learn(&name);
    }
}

/// The top-level keys that hold two or more records with identities.
fn keys_of_records(project: &Project, file: &File, vocabulary: &Vocabulary) -> Option<Vec<String>> {
    let (Form::Structured(format), None) = (file.form, file.folder.content) else { return None };
    let value = parse_data(format, &project.tree.read(file.path).ok()?).ok()?;
    let reader = Records { file, content: None, vocabulary };
    let holders = value.entries().iter().filter(|entry| {
        reader.records_in(&entry.value).iter().filter(|x| !x.identities.is_empty()).count() >= 2
    });
    Some(holders.map(|entry| entry.key.clone()).collect())
}
