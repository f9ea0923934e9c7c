//! What a Hugo site's templates add to its map: shortcodes, redirects and output formats.

use canonry_syntax::Value;
use canonry_syntax::text::RelPath;
use regex::regex;

use super::pages::NEVER_RENDERED;
use super::shortcodes;
use crate::Project;
use crate::sites::{SiteMap, hosts};
use crate::url::extension_of;

pub fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    map.shortcode_folders = shortcodes::folders(site, &project.tree, "shortcodes");
    map.partial_folders = shortcodes::folders(site, &project.tree, "partials");
    let layouts = site.templates.iter().flat_map(|folder| project.tree.files_under(folder));
    for template in layouts.filter(|file| file.extension().ends_with("redirects")) {
        redirects_template(map, &project.tree.read_code(template).unwrap_or_default());
    }
    map.also_open = is_output_format;
    let shared = site.sources.iter().flat_map(|folder| [folder.clone(), folder.join("includes")]);
    map.include_folders = shared.chain([site.root.clone()]).collect();
}

/// A page may also be written as `index.json` and the like.
fn is_output_format(map: &SiteMap, url: &str) -> bool {
    let path = RelPath::new(url.trim_matches('/'));
    if path.stem() != "index" {
        return false;
    }
    // Most links to an `index.md` mean the source.
    let formats = map.site.setting(&["outputs"]).walk().filter_map(Value::as_str);
    let mut formats = formats.map(str::to_ascii_lowercase);
    let may_be_written = !path.is_markdown() || formats.any(|it| it == "md" || it == "markdown");
    let is_other_format = extension_of(url).is_some_and(|it| it != "html") && may_be_written;
    is_other_format && map.is_below_page(url)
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
