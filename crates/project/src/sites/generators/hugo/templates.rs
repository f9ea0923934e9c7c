//! What a Hugo site's templates add to its map: shortcodes, redirects and words with a meaning.

use regex::regex;

use super::pages::NEVER_RENDERED;
use super::{config, shortcodes};
use crate::Project;
use crate::sites::{SiteMap, hosts, quoted_pieces};

pub fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    map.shortcode_folders = shortcodes::folders(site, &project.tree, "shortcodes");
    map.partial_folders = shortcodes::folders(site, &project.tree, "partials");
    let layouts = site.templates.iter().flat_map(|folder| project.tree.files_under(folder));
    for template in layouts.filter(|file| file.extension().ends_with("redirects")) {
        redirects_template(map, &project.tree.read(template).unwrap_or_default());
    }
    // A hook that compares the destination with a word gives that word a meaning of its own.
    for hook in config::hook_templates(site, &project.tree) {
        let text = project.tree.read(&hook).unwrap_or_default();
        let tests = text.lines().filter(|line| line.contains("eq "));
        let words =
            tests.flat_map(quoted_pieces).filter(|word| word.starts_with(char::is_alphabetic));
        map.special.extend(words.map(str::to_owned));
    }
}

/// Enters the rules of a template from which the build makes `_redirects`.
fn redirects_template(map: &mut SiteMap, template: &str) {
    let list = regex!(r"(?s)\{\{.*?\}\}").replace_all(template, ":value");
    let rules: Vec<&str> = list.lines().filter(|it| it.trim_start().starts_with('/')).collect();
    hosts::redirect_list(map, &rules.join("\n"));
    // A page that has a URL and is not rendered stands in for a rule, which code may write.
    let stand_ins = map.pages.iter().filter(|page| page.state == NEVER_RENDERED);
    for url in stand_ins.map(|page| page.url.clone()).collect::<Vec<_>>() {
        map.open(&url);
    }
}
