//! What the project says of a file, apart from its text.

use std::collections::BTreeMap;
use std::sync::Arc;

use canonry_project::{PerFile, Project};
use canonry_syntax::text::RelPath;
use rayon::prelude::*;

use super::host::split_host;
use super::language::{Cascade, LanguageCode};

const FILES_PER_TASK: usize = 1024;

/// What is known of a file before it is read. The default is that of a file that is no content.
#[derive(Default, PartialEq)]
pub struct FileInfo {
    /// The first-level folder of its root, or the root itself. `None` outside the roots.
    pub section: Option<RelPath>,
    pub is_site_page: bool,
    pub is_readme: bool,
    /// Whether it is among the sources of a site whose config is here.
    pub has_generator: bool,
    /// It lists a site's chapters, where a link to nothing is one that is still to be written.
    pub is_listing: bool,
    /// The host of its site's address, less `www.`.
    pub domain: Option<String>,
    pub language: Option<LanguageCode>,
}

impl FileInfo {
    /// Each of `files` comes with its content root. `lang` is the language that the user gave for all.
    pub fn of_all(
        project: &Project,
        files: &BTreeMap<RelPath, Option<RelPath>>,
        lang: Option<LanguageCode>,
    ) -> PerFile<Arc<Self>> {
        let mut cascade = Cascade::new(project);
        let mut with_languages = Vec::with_capacity(files.len());
        for (path, root) in files {
            with_languages.push((path, root, lang.or_else(|| cascade.language_of(path))));
        }
        let infos = project.tree.per_file();
        with_languages.par_chunks(FILES_PER_TASK).for_each(|files| {
            // Neighbours mostly have the same info, and then share it.
            let mut last = Arc::<Self>::default();
            for &(path, root, language) in files {
                let info = Self::new(project, path, root.as_ref(), language);
                if *last != info {
                    last = Arc::new(info);
                }
                infos.get_or_make(project.tree.id(path), || last.clone());
            }
        });
        infos
    }

    fn new(
        project: &Project,
        path: &RelPath,
        root: Option<&RelPath>,
        language: Option<LanguageCode>,
    ) -> Self {
        let section_in = |root: &RelPath| match path.below(root).and_then(|it| it.split_once('/')) {
            Some((folder, _)) => root.join(folder),
            None => root.clone(),
        };
        let site = project.sites.of(path);
        let address = site.and_then(|site| split_host(site.address.as_ref()?));
        Self {
            section: root.map(section_in),
            is_site_page: root.is_some() && project.sites.is_site_page(path),
            is_readme: path.stem().eq_ignore_ascii_case("readme"),
            has_generator: site.is_some(),
            is_listing: project.sites.is_listing(path),
            domain: address.map(|(host, _)| host),
            language,
        }
    }
}
