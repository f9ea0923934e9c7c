//! Zensical: MkDocs with its settings in TOML, and with the usual extensions on by default.

use std::borrow::Cow;

use canonry_syntax::{Data, Entry, Value};

use super::mkdocs;
use crate::Tree;
use crate::outline::Form;
use crate::sites::data::{NOTHING, keyed};
use crate::sites::profile::Profile;
use crate::sites::{Request, Site, Step};
use crate::url::joined;

pub static PROFILE: Profile = Profile {
    name: "zensical",
    configs: &["zensical.toml"],
    configure,
    source_step,
    ..mkdocs::PROFILE
};

const EXTENSIONS: &str = "markdown_extensions";

/// Those that are on unless the config lists its own, as far as they bear on a check.
const DEFAULT_EXTENSIONS: &[&str] = &[
    "admonition",
    "attr_list",
    "def_list",
    "footnotes",
    "md_in_html",
    "toc",
    "pymdownx.details",
    "pymdownx.superfences",
    "pymdownx.tabbed",
];

fn configure(site: &mut Site, tree: &Tree) {
    if let Some(project) = site.settings.get("project") {
        site.settings = project.clone();
    }
    let extensions = Value { data: Data::List(extensions(site)), ..NOTHING.clone() };
    if let Data::Map(settings) = &mut site.settings.data {
        settings.retain(|entry| entry.key != EXTENSIONS);
        let key = EXTENSIONS.to_owned();
        settings.push(Entry { key, key_span: extensions.span, value: extensions });
    }
    (mkdocs::PROFILE.configure)(site, tree);
}

/// The extensions as `mkdocs.yml` would list them. In TOML a dot in a name makes a table.
fn extensions(site: &Site) -> Vec<Value> {
    let Some(listed) = site.settings.get(EXTENSIONS) else {
        return DEFAULT_EXTENSIONS.iter().map(|name| keyed(name, NOTHING.clone())).collect();
    };
    let mut extensions = listed.items().to_vec();
    for entry in listed.get("pymdownx").map_or(&[][..], Value::entries) {
        extensions.push(keyed(&format!("pymdownx.{}", entry.key), entry.value.clone()));
    }
    for entry in listed.at(&["pymdownx", "blocks"]).map_or(&[][..], Value::entries) {
        extensions.push(keyed(&format!("pymdownx.blocks.{}", entry.key), entry.value.clone()));
    }
    extensions
}

/// Unlike MkDocs, it takes every relative link from the source's folder, in raw HTML too.
fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let site = request.site();
    let is_in_page = matches!(request.form, Form::Markdown | Form::Html) && !request.is_rooted();
    let Some((_, rest)) = site.source_of(request.file).filter(|_| is_in_page) else {
        return (mkdocs::PROFILE.source_step)(request);
    };
    if let Some(file) = request.file_beside().filter(|it| site.source_of(it).is_some()) {
        return Step::File(file);
    }
    let mut url = joined(&format!("{}/{rest}", site.prefix()), request.path).0;
    // Either name stands for the folder, whichever of them the file has.
    if let Some(folder) = url.strip_suffix("/README.md").or(url.strip_suffix("/index.md")) {
        url = format!("{folder}/");
    }
    Step::Url(Cow::Owned(url))
}
