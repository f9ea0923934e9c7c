//! The further types that a game's data folders teach: `biomes/`, `blessings.json`, `"relics": […]`.

use std::collections::BTreeSet;

use canonry_game::parse_data;
use canonry_project::Project;
use rayon::prelude::*;

use super::files::{File, FileFormat, is_data_folder};
use super::records::Records;
use super::searched_folders;
use crate::inputs::EngineFolders;
use crate::words::Lexicon;

pub fn learn_types(project: &Project, engine_folders: &EngineFolders, lexicon: &mut Lexicon) {
    let mut folders = searched_folders(project, engine_folders, lexicon);
    folders.retain(|(folder, _)| folder.holds_data);
    let taught = folders.par_iter().flat_map_iter(|(folder, paths)| {
        let above = paths[0].folder().split('/');
        let below = above.skip_while(|name| !is_data_folder(&lexicon.name_words(name)));
        let files = paths.iter().filter_map(|path| Some((path, FileFormat::of(path)?)));
        let files = files
            .filter(|(_, format)| matches!(format, FileFormat::Structured(_) | FileFormat::Sheet));
        let files = files.map(|(path, format)| File::new(path, format, folder, lexicon));
        let names = files.filter(|file| !file.is_scaffolding()).flat_map(|file| {
            let keys = keys_of_records(project, &file, lexicon).unwrap_or_default();
            keys.into_iter().chain([file.path.stem().to_owned()])
        });
        below.map(str::to_owned).chain(names)
    });
    for name in taught.collect::<BTreeSet<String>>() {
        lexicon.learn(&name);
    }
}

/// The top-level keys that hold two or more records with identities.
fn keys_of_records(project: &Project, file: &File, lexicon: &Lexicon) -> Option<Vec<String>> {
    let (FileFormat::Structured(format), None) = (file.format, file.folder.content) else {
        return None;
    };
    let value = parse_data(format, &project.tree.read(file.path).ok()?).ok()?;
    let reader = Records { file, content: None, lexicon };
    let holders = value.entries().iter().filter(|entry| {
        reader.records_in(&entry.value).iter().filter(|x| !x.identities.is_empty()).count() >= 2
    });
    Some(holders.map(|entry| entry.key.clone()).collect())
}
