//! The ids that a site's templates put on its pages.

use std::sync::Arc;

use canonry_syntax::text::RelPath;
use regex::regex;

use super::ids::Ids;
use super::template_ids::TemplateIds;
use super::{OnSite, Origin, Part, Resolver};
use crate::outline::{Dependency, imports_in};
use crate::sites::quoted_pieces;

const COMPONENT_ENDINGS: &[&str] =
    &["", ".tsx", ".jsx", ".js", ".ts", ".astro", ".vue", "/index.tsx", "/index.jsx", "/index.js"];

/// A shortcode that calls on more templates than this is taken to do anything.
const MOST_PARTIALS: usize = 16;

/// Shortcodes and components of common themes and packages that write no id that a link would name.
const WITHOUT_IDS: &str = "asciinema aside audio badge br button callout card cardgrid children \
    code codeblock codepen codesandbox doccardlist fa filetree fontawesomeicon head icon iframe \
    image img link linkbutton linkcard mermaid picture reactplayer stackblitz themedimage toc \
    tocinline translate tweet video vimeo youtube";

fn writes_no_id(name: &str) -> bool {
    // A family of shortcodes is a folder: `filetree/file`.
    let is_known = |name| WITHOUT_IDS.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    name.rsplit('/').take(2).any(is_known)
}

impl Resolver<'_> {
    /// Adds the ids that the shortcodes and components of this part of a page write.
    pub(super) fn add_called_ids(&self, part: &Part, ids: &mut Ids) {
        let mut takes_arguments = false;
        for (note, name) in part.outline.dependencies() {
            let Dependency::Call { is_bare } = note else { continue };
            let Some(template) = self.template_of(&part.origin, name) else {
                ids.is_open |= is_bare && !writes_no_id(name);
                // A theme's tabs and folds are named by what their shortcode is given.
                takes_arguments |= name.starts_with(char::is_lowercase) && !writes_no_id(name);
                continue;
            };
            if self.component(&part.origin, name).is_some_and(|file| file.is_markdown()) {
                // It is a part of the page.
                continue;
            }
            let found = self.templates.get(&template, || {
                Arc::new(match self.with_callees(&part.origin, &template) {
                    Some(texts) => TemplateIds::of(&texts),
                    None => TemplateIds { is_open: true, ..TemplateIds::default() },
                })
            });
            found.ids.iter().for_each(|id| ids.add_id(id, None));
            ids.is_open |= found.is_open;
            ids.has_numbered |= found.numbers;
            takes_arguments |= found.takes_arguments;
        }
        for (note, argument) in part.outline.dependencies() {
            if takes_arguments && note == Dependency::Argument {
                ids.add_argument(argument);
            }
        }
    }

    /// The file of a component that a site offers to all its pages.
    pub(super) fn component(&self, origin: &Origin, name: &str) -> Option<RelPath> {
        if !name.starts_with(char::is_uppercase) {
            return None;
        }
        origin.on?.map.component(&self.project.tree, name).cloned()
    }

    fn template_of(&self, origin: &Origin, name: &str) -> Option<RelPath> {
        if name.starts_with(['@', '~', '$']) {
            self.aliased(origin, name, COMPONENT_ENDINGS)
        } else if name.starts_with('.') {
            self.first_file(origin.file.beside(name), COMPONENT_ENDINGS)
        } else {
            let folders = origin.on?.map.shortcode_folders.iter();
            let shortcode = self.first_file(folders.map(|it| it.join(name)), &[".html", ".md"]);
            shortcode.or_else(|| self.component(origin, name))
        }
    }

    /// The text of a template, then of each that it calls on; `None` if one cannot be found.
    fn with_callees(&self, origin: &Origin, template: &RelPath) -> Option<Vec<String>> {
        let (mut files, mut texts) = (vec![template.clone()], Vec::new());
        while let Some(file) = files.get(texts.len()) {
            if files.len() > MOST_PARTIALS {
                return None;
            }
            let text = self.project.tree.read_code(file).ok()?;
            let text = regex!(r"(?s)\{\{-? */\*.*?\*/ *-?\}\}").replace_all(&text, "").into_owned();
            let callees = if file.has_extension(&["html", "md"]) {
                self.partials_of(origin, &text)?
            } else {
                self.components_of(&Origin { file: file.clone(), ..origin.clone() }, &text)?
            };
            for callee in callees {
                if !files.contains(&callee) {
                    files.push(callee);
                }
            }
            texts.push(text);
        }
        Some(texts)
    }

    fn partials_of(&self, origin: &Origin, template: &str) -> Option<Vec<RelPath>> {
        let calls = regex!(r#"\bpartial(?:Cached|s\.Include\w*)?\b(?: +"([^"]+)")?"#);
        let partial = |call: regex::Captures| {
            let name = call.get(1)?.as_str();
            let places = origin.on?.map.partial_folders.iter().map(|folder| folder.join(name));
            self.first_file(places, &["", ".html"])
        };
        calls.captures_iter(template).map(partial).collect()
    }

    /// The files of the components that one uses; `None` if one that could write ids is not on disk.
    fn components_of(&self, origin: &Origin, code: &str) -> Option<Vec<RelPath>> {
        // A file that only hands on what others export shows nothing of them.
        if regex!(r"(?m)^export\b[^\n(=]*\bfrom\b").is_match(code) {
            return None;
        }
        let imports = imports_in(code);
        let mut files = Vec::new();
        for tag in regex!(r"\B<([A-Z]\w*)(?:[^<>]|=>)*?(/)?>").captures_iter(code) {
            let name = &tag[1];
            let source = imports.get(name).copied();
            match self.template_of(origin, source.unwrap_or(name)) {
                Some(file) if file.is_markdown() => return None,
                Some(file) => files.push(file),
                // As on a page, one that has a body is taken for a frame around that.
                None if source.is_none() || tag.get(2).is_none() => {}
                None if writes_no_id(name) || name.contains("Icon") => {}
                None => return None,
            }
        }
        Some(files)
    }

    /// The literal ids of a site's own templates, and those of the Markdown files that they read in.
    pub(super) fn layout_ids(&self, on: OnSite) -> Arc<Ids> {
        let (tree, site) = (&self.project.tree, &on.map.site);
        let literal_id = regex!(r#"\sid\s*=\s*["']?([\w:.-]+)["'\s>]"#);
        self.layout_ids.get(&on.site, || {
            let mut ids = Ids::new(Some(site.conventions.ids));
            for text in site.layout_files(tree).iter().filter_map(|it| tree.read_code(it).ok()) {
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
