//! What must be known of a generator: a row of data, and the few functions that data cannot replace.

use std::borrow::Cow;

use canonry_syntax::Dialect;
use canonry_syntax::LinkContext;
use canonry_syntax::text::RelPath;

use super::{Algorithm, Menu, Page, Redirects, Site, SiteMap, Slot};
use crate::outline::{Form, Forms};
use crate::{Project, Tree};

pub(super) struct Profile {
    pub name: &'static str,
    /// Paths from a site's root that mark it, the strongest first. A final `*` is any extension.
    pub configs: &'static [&'static str],
    /// Given a root and the path that marks it, the config file; `None` if it is another tool's.
    pub confirm: fn(&Tree, &RelPath, &RelPath) -> Option<RelPath>,
    pub dialect: Dialect,
    pub conventions: Conventions,
    /// The links, includes and ids that it adds to Markdown.
    pub forms: Forms,
    /// Reads the config into the site, and may change its dialect and conventions.
    pub configure: fn(&mut Site, &Tree),
    /// Enters the pages, files and redirects that a build would give.
    pub survey: fn(&mut SiteMap, &Project),
    /// What the generator makes of a destination before any browser sees it.
    pub source_step: for<'a> fn(&Request<'a>) -> Step<'a>,
}

/// How a site behaves, as far as data can say it.
#[derive(Clone, Copy)]
pub struct Conventions {
    pub ids: IdScheme,
    pub base_added: BaseAdded,
    /// Where its config and data files hold the links of sidebars, bars and footers.
    pub menus: &'static [Menu],
    /// Where a page's front matter holds links, such as the buttons of a home page.
    pub front_matter_links: &'static [Slot],
    pub redirects: Redirects,
    /// `/x/` finds `x.html` too.
    pub ignores_final_slash: bool,
    /// The site does not know where it is served, so a link that leaves it may reach a neighbour.
    pub may_have_neighbours: bool,

    /// A name that starts with `_` is a partial.
    pub has_partials: bool,

    /// A plugin, or the site's own code, adds folders of pages.
    pub makes_pages: bool,
    /// A theme or module that is not on disk may add folders of files.
    pub adds_files: bool,
    /// The sources are as likely to be read on GitHub as on the site.
    pub also_on_code_host: bool,
    /// A source that the build leaves out of its navigation is lost even if it is linked.
    pub needs_listing: bool,
    /// The build stops at a page that is not UTF-8.
    pub needs_utf8: bool,
    /// The build copies all but Markdown from among its sources, even from hidden folders.
    pub copies_hidden_files: bool,
    /// The files that mark it are often left behind when the pages move to another generator.
    pub may_be_leftover: bool,
    /// A lone fragment may name a label on any page, so the source step is given it as a path.
    pub shares_labels: bool,
    /// The title in a page's front matter may be a part of its URL.
    pub routes_by_title: bool,
    /// `[[Name]]` is a link on the site.
    pub has_wikilinks: bool,
}

/// How headings get their ids.
#[derive(Clone, Copy)]
pub struct IdScheme {
    pub algorithm: Algorithm,
    /// Another whose ids pass too, since the generator makes both or its versions differ.
    pub second: Option<Algorithm>,
    /// The ways of writing an explicit id at a heading's end that the generator understands.
    pub markers: &'static [Marker],
    /// An explicit id passes beside the made one, since it is not certain which is used.
    pub markers_are_uncertain: bool,
    /// The algorithm is custom or uncertain, so only letters and digits are compared.
    pub loose: bool,
    pub drops_final_hyphen: bool,
    pub skips_level_one: bool,
    /// A fragment passes if the id made from it matches.
    pub slugs_fragments: bool,
    /// An explicit id goes through the algorithm too.
    pub slugs_explicit: bool,
    /// `{#id}` and `{: #id}` give an id to any block or span.
    pub attribute_lists: bool,
    /// The term of a definition list has an id.
    pub terms: bool,
    /// Ids that every page has.
    pub fixed: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// `{#id}`, `{: #id .class}`.
    Braces,
    /// `{/* #id */}`, `<!-- #id -->`.
    Comment,
    /// `[#id]`.
    Brackets,
    /// `{: #id}` on the line before or after.
    OwnLine,
}

/// Which root-relative destinations get the base path, and the page's language, put in front.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BaseAdded {
    Never,
    /// All but raw HTML, even if they have it already.
    Always,
    /// All but raw HTML, where they lack it.
    ToMarkdown,
    /// All, where they lack it.
    ToAll,
}

/// A destination on a page, as the source step sees it.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub map: &'a SiteMap,
    pub tree: &'a Tree,
    pub page: &'a Page,
    /// The file from whose folder a relative path starts.
    pub file: &'a RelPath,
    /// Decoded, and without query or fragment.
    pub path: &'a str,
    pub form: Form,
    pub context: LinkContext,
    pub is_image: bool,
}

pub enum Step<'a> {
    /// The destination names the page with this index.
    Page(usize),
    /// It is a fragment, and the build looks for it on this other page.
    Diverted(usize, &'static Diversion),
    /// It names this source file, which may be a page.
    File(RelPath),
    /// It is left to the browser, as this.
    Url(Cow<'a, str>),
    /// It can only name a source file, and there is none at this path.
    Missing(String),
    /// Only a build can tell where it leads, and no likely place holds the file.
    Unplaced,
    /// Only a build can tell.
    Unknown,
}

/// What to tell an author whose fragment a generator looks for on another page, and does not find.
pub struct Diversion {
    pub message: &'static str,
    pub help: &'static str,
}

impl Profile {
    /// The root of the site that `path` would mark, and the rank of that mark.
    pub fn root_for(&self, path: &RelPath) -> Option<(RelPath, usize)> {
        let without_extension = &path[..path.len() - path.extension().len()];
        self.configs.iter().enumerate().find_map(|(order, config)| {
            let above = match config.strip_suffix('*') {
                Some(stem) => without_extension.strip_suffix(stem)?,
                None => path.strip_suffix(config)?,
            };
            let root = if above.is_empty() { above } else { above.strip_suffix('/')? };
            Some((RelPath::new(root), order))
        })
    }
}

/// The `confirm` of a generator whose config has a name of its own.
pub(super) fn by_name(_: &Tree, _: &RelPath, config: &RelPath) -> Option<RelPath> {
    Some(config.clone())
}

impl Conventions {
    pub const PLAIN: Self = Self {
        ids: IdScheme::GITHUB,
        base_added: BaseAdded::Never,
        menus: &[],
        front_matter_links: &[],
        redirects: Redirects::None,
        ignores_final_slash: false,
        may_have_neighbours: false,

        has_partials: false,

        makes_pages: false,
        adds_files: false,
        also_on_code_host: false,
        needs_listing: false,
        needs_utf8: false,
        copies_hidden_files: false,
        may_be_leftover: false,
        shares_labels: false,
        routes_by_title: false,
        has_wikilinks: false,
    };

    /// For a framework in which the site's own code renders the content.
    pub const RENDERED_BY_CODE: Self = Self {
        ids: IdScheme { loose: true, ..IdScheme::UNCERTAIN },
        base_added: BaseAdded::ToAll,
        ignores_final_slash: true,
        ..Self::PLAIN
    };
}

impl IdScheme {
    pub const GITHUB: Self = Self {
        algorithm: Algorithm::GitHub,
        second: None,
        markers: &[],
        markers_are_uncertain: false,
        loose: false,
        drops_final_hyphen: false,
        skips_level_one: false,
        slugs_fragments: false,
        slugs_explicit: false,
        attribute_lists: false,
        terms: false,
        fixed: &[],
    };

    /// For pages whose renderer is not known.
    pub const UNCERTAIN: Self = Self {
        markers: &[Marker::Braces, Marker::Comment, Marker::Brackets, Marker::OwnLine],
        markers_are_uncertain: true,
        attribute_lists: true,
        ..Self::GITHUB
    };
}

impl<'a> Request<'a> {
    pub fn site(&self) -> &'a Site {
        &self.map.site
    }

    pub fn is_rooted(&self) -> bool {
        self.path.starts_with('/')
    }

    /// Whether the path ends as a Markdown file does.
    pub fn names_markdown(&self) -> bool {
        without_markdown_extension(self.path).is_some()
    }

    /// The file that the path names from `folder`.
    pub fn file_in(&self, folder: &RelPath) -> Option<RelPath> {
        self.tree.file(&folder.resolve(self.path)?)
    }

    /// The file that a relative path names from the folder of the file in which it is written.
    pub fn file_beside(&self) -> Option<RelPath> {
        if self.is_rooted() { None } else { self.file_in(&self.file.parent()) }
    }

    /// The file that the path names from `folder`, which must be there.
    pub fn required_in(&self, folder: &RelPath) -> Step<'a> {
        let missing = || folder.resolve(self.path).map_or(self.path.into(), |at| at.to_string());
        self.file_in(folder).map_or_else(|| Step::Missing(missing()), Step::File)
    }

    /// The folder from which the path starts, if a rooted one starts at `root`.
    pub fn start(&self, root: &RelPath) -> RelPath {
        if self.is_rooted() { root.clone() } else { self.file.parent() }
    }

    /// The file that the path names from `folder` with the first of `endings` that gives one.
    pub fn file_ending_in(&self, folder: &RelPath, endings: &[&str]) -> Option<RelPath> {
        let named = folder.resolve(self.path)?;
        endings.iter().find_map(|ending| self.tree.file(&format!("{named}{ending}")))
    }

    /// The step of a generator that leaves this destination alone.
    pub fn unchanged(&self) -> Step<'a> {
        Step::Url(Cow::Borrowed(self.path))
    }

    pub fn file_or_unchanged(&self, file: Option<RelPath>) -> Step<'a> {
        file.map_or_else(|| self.unchanged(), Step::File)
    }
}

pub(super) fn without_markdown_extension(path: &str) -> Option<&str> {
    [".md", ".mdx", ".markdown", ".qmd"].iter().find_map(|extension| path.strip_suffix(extension))
}

/// Whether a plugin of this name is likely to add pages that have no source file.
pub(super) fn makes_pages(plugin: &str) -> bool {
    const SIGNS: &[&str] = &[
        "api",
        "typedoc",
        "redoc",
        "gen-files",
        "blog",
        "archives",
        "autopages",
        "monorepo",
        "multirepo",
        "remote",
        "i18n",
        "polyglot",
        "jupyter",
    ];
    let name = plugin.to_ascii_lowercase();
    SIGNS.iter().any(|sign| name.contains(sign))
}
