//! The ids that a site's templates put on its pages.

use std::sync::Arc;

use canonry_syntax::text::RelPath;
use regex::regex;

use super::ids::Ids;
use super::{OnSite, Origin, Part, Resolver};
use crate::outline::Dependency;
use crate::sites::quoted_pieces;

const COMPONENT_ENDINGS: &[&str] =
    &["", ".tsx", ".jsx", ".js", ".ts", ".astro", ".vue", "/index.tsx", "/index.jsx", "/index.js"];

/// A shortcode that calls on more templates than this is taken to do anything.
const MOST_PARTIALS: usize = 16;

impl Resolver<'_> {
    /// Whether a shortcode or component of this part of a page may add ids that are not written there.
    pub(super) fn calls_for_ids(&self, part: &Part) -> bool {
        part.outline.dependencies().any(|(note, name)| {
            let Dependency::Call { is_bare } = note else { return false };
            let Some(template) = self.template_of(&part.origin, name) else { return is_bare };
            // A component that stands alone may get its ids from the components that it uses.
            (is_bare && !template.has_extension(&["html", "md"]))
                || self.templates.get(&template, || {
                    self.with_partials(&part.origin, &template).is_none_or(|texts| add_ids(&texts))
                })
        })
    }

    fn template_of(&self, origin: &Origin, name: &str) -> Option<RelPath> {
        if name.starts_with(['@', '~', '$']) {
            self.aliased(origin, name, COMPONENT_ENDINGS)
        } else if name.starts_with('.') {
            self.first_file(origin.file.parent().resolve(name), COMPONENT_ENDINGS)
        } else {
            let folders = origin.on?.map.shortcode_folders.iter();
            self.first_file(folders.map(|folder| folder.join(name)), &[".html", ".md"])
        }
    }

    /// The text of a template, then of each partial that it calls on; `None` if one cannot be found.
    fn with_partials(&self, origin: &Origin, template: &RelPath) -> Option<Vec<String>> {
        let (mut files, mut texts) = (vec![template.clone()], Vec::new());
        while let Some(file) = files.get(texts.len()) {
            let text =
                self.project.tree.read(file).ok().filter(|_| files.len() <= MOST_PARTIALS)?;
            let text = regex!(r"(?s)\{\{-? */\*.*?\*/ *-?\}\}").replace_all(&text, "").into_owned();
            for call in regex!(r#"\bpartial(?:Cached|s\.Include\w*)?\b(?: +"([^"]+)")?"#)
                .captures_iter(&text)
            {
                let name = call.get(1)?.as_str();
                let places = origin.on?.map.partial_folders.iter().map(|folder| folder.join(name));
                let partial = self.first_file(places, &["", ".html"])?;
                files.extend((!files.contains(&partial)).then_some(partial));
            }
            texts.push(text);
        }
        Some(texts)
    }

    /// The literal ids of a site's own templates, and those of the Markdown files that they read in.
    pub(super) fn layout_ids(&self, on: OnSite) -> Arc<Ids> {
        let (tree, site) = (&self.project.tree, &on.map.site);
        let literal_id = regex!(r#"\sid\s*=\s*["']?([\w:.-]+)["'\s>]"#);
        self.layout_ids.get(&on.site, || {
            let mut ids = Ids::new(Some(site.conventions.ids));
            for text in site.layout_files(tree).iter().filter_map(|it| tree.read(it).ok()) {
                literal_id.captures_iter(&text).for_each(|found| ids.add_id(&found[1], None));
                let reads = text.lines().filter(|line| regex!("[rR]eadFile").is_match(line));
                let named = reads.flat_map(quoted_pieces).filter_map(|it| site.root.resolve(it));
                for file in named.filter(RelPath::is_markdown) {
                    if let Some(outline) = self.project.outline(&file) {
                        ids.add(tree.id(&file), &outline);
                    }
                }
            }
            Arc::new(ids.finished())
        })
    }
}

/// Whether a template, or one of the partials after it, has an id or a heading, or brings in content.
fn add_ids(texts: &[String]) -> bool {
    let heading = regex!(r#"<a name=|<Heading|<h\{|(?m:(?:^\s*|["`])#{1,6} )"#);
    let content = regex!(r"\b(?:include|RenderShortcodes)\b|\btemplate \x22|\.Render\b");
    let file = regex!(r"\b[rR]eadFile\b|\.(?:Raw)?Content\b");
    let has_content = |text: &String| {
        // An icon is read from a file too.
        heading.is_match(text)
            || content.is_match(text)
            || (file.is_match(text) && !text.contains(".svg"))
    };
    let all = texts.concat();
    regex!("<h[1-6]").is_match(&texts[0])
        || texts.iter().any(has_content)
        || (regex!(r"\bid\s*=").is_match(&all) && !only_passes_its_id_on(&all))
}

/// Whether each id is the shortcode's own `id` argument, unchanged, which the page itself shows.
fn only_passes_its_id_on(text: &str) -> bool {
    let passing = regex!(
        r#"(?x) \$id\ *:=\ *\.Get\ "id"\ *-?\}\}
        | "id"\ +(?:\$id\b|\(\.Get\ "id"\))
        | with\ (?:\.id|\$id|\.Get\ "id")\ *-?\}\}\s*id="\{\{-?\ *\.\ *-?\}\}"
        | \bid="\{\{-?\ *(?:\$id|\.Get\ "id")\ *-?\}\}"
        "#
    );
    !regex!(r"\b(?:id|range|Data)\b").is_match(&passing.replace_all(text, ""))
}
