//! The pages that a site's config, data, templates and code name.

use canonry_syntax::Value;
use canonry_syntax::text::{RelPath, fold_case};
use rustc_hash::FxHashSet;

use super::Resolver;
use crate::sites::{Served, SiteMap, quoted_pieces, read_data};
use crate::url::{Parts, below};

impl Resolver<'_> {
    /// The sources of the pages that some string names as a URL, a source path or a page's name.
    pub fn mentioned(&self, site: usize) -> FxHashSet<RelPath> {
        let (map, tree) = (self.project.map(site), &self.project.tree);
        let mut strings = FxHashSet::default();
        for file in map.site.navigation_files(tree) {
            if file.has_extension(&["yml", "yaml", "toml", "json"]) {
                let data = read_data(tree, &file).ok();
                strings.extend(
                    data.iter().flat_map(Value::walk).filter_map(Value::as_str).map(str::to_owned),
                );
            } else {
                strings.extend(
                    quoted_pieces(&tree.read_code(&file).unwrap_or_default()).map(str::to_owned),
                );
            }
        }
        let pages = strings
            .iter()
            .filter(|text| text.len() < 300)
            .flat_map(|text| self.named_by(map, text));
        // What names a page names its translations too.
        let names: FxHashSet<&RelPath> = pages.map(|page| &map.pages[page].name).collect();
        let pages = map.pages.iter().filter(|page| names.contains(&page.name));
        pages.filter_map(|page| page.source.clone()).collect()
    }

    fn named_by(&self, map: &SiteMap, text: &str) -> Vec<usize> {
        let site = &map.site;
        let own_address = site.address.as_deref().map(|address| address.trim_end_matches('/'));
        let text = own_address.and_then(|address| text.strip_prefix(address)).unwrap_or(text);
        let url = format!("/{}", Parts::of(text).path.trim_start_matches("./").trim_matches('/'));
        let mut urls = vec![below(&url, site.prefix()).unwrap_or(&url).to_owned()];
        urls.extend(site.languages.iter().map(|code| format!("/{code}{url}")));
        let by_url = urls.iter().filter_map(|url| match map.at(&self.project.tree, url)? {
            Served::Page(page) => Some(page),
            _ => None,
        });
        let folders = site.sources.iter().chain([&site.root]);
        let paths = folders.filter_map(|folder| folder.resolve(&url));
        let by_source =
            paths.filter_map(|path| map.page_of(&path).or(map.page_of(&format!("{path}.md"))));
        let by_name = site.languages.iter().filter_map(|code| map.named(code, &fold_case(&url)));
        by_url.chain(by_source).chain(by_name).collect()
    }
}
