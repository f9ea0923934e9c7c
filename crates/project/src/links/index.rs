//! The link graph of a project: what a file links to, what links to it, and which link is at an
//! offset. A page's links are followed when they are first asked about, and then kept with the
//! project until a change could alter them.

use std::sync::Arc;

use canonry_syntax::LinkContext;
use canonry_syntax::text::{RelPath, Span};
use rayon::prelude::*;

use super::repository::RepositorySpace;
use super::{
    AnchorAt, Edge, LinkSpace, NoteLink, Origin, Outgoing, Part, Reason, Resolution, Resolver,
    Space, VaultSpace, Verdict,
};
use crate::outline::{Dependency, Form, Link};
use crate::sites::Role;
use crate::{FileId, Outline};

/// A file with this many links has them followed on all cores.
const MANY_LINKS: usize = 1000;

#[derive(Clone, Copy)]
pub struct LinkIndex<'r> {
    pub resolver: &'r Resolver<'r>,
}

/// One file as a part of one page, in one space: all that it takes to follow its links.
pub struct LinkSource<'r> {
    resolver: &'r Resolver<'r>,
    page: FileId,
    file: FileId,
    pub(super) kind: Space,
    pub space: Box<dyn LinkSpace + 'r>,
    pub outline: Arc<Outline>,
    /// Set if none of its links can be said to be broken.
    doubt: Option<Reason>,
}

impl<'r> LinkIndex<'r> {
    pub fn new(resolver: &'r Resolver<'r>) -> Self {
        Self { resolver }
    }

    /// The links on `page` as a browser follows them, on its site or on a code host.
    pub fn in_browser(&self, page: FileId) -> Outgoing {
        let follow = || outgoing_of(&self.browser_sources(page));
        self.resolver.project.edges.in_browser.get_or_make(page, follow)
    }

    /// The same for one who goes through all pages, and asks once. A last round keeps none of these.
    pub fn in_passing(&self, page: FileId) -> Outgoing {
        if self.resolver.project.edges.is_last_round {
            return outgoing_of(&self.browser_sources(page));
        }
        self.in_browser(page)
    }

    /// The links of a note or canvas as Obsidian follows them; outside a vault, just the wikilinks.
    pub fn in_vault(&self, note: FileId) -> Outgoing {
        let follow = || outgoing_of(self.vault_source(note).as_slice());
        self.resolver.project.edges.in_vault.get_or_make(note, follow)
    }

    /// Every link on `page`, once for each space in which it is followed.
    pub fn outgoing(&self, page: FileId) -> Vec<Edge> {
        self.lists_of(page).concat()
    }

    /// Those links, in a list for each file and space. Each list is in source order.
    fn lists_of(&self, page: FileId) -> Vec<Arc<[Edge]>> {
        let path = self.resolver.project.tree.path(page);
        let mut lists = Vec::new();
        if path.is_document() || path.has_extension(&["canvas"]) {
            for outgoing in [self.in_browser(page), self.in_vault(page)] {
                lists.push(outgoing.own.clone());
                lists.extend(outgoing.included().iter().map(|(_, edges)| edges.clone()));
            }
        }
        lists.extend(self.navigation_sources(page).iter().map(LinkSource::edges));
        lists
    }

    /// The links that a site writes outside its pages, file by file.
    pub fn in_navigation(&self, site: usize) -> Vec<(RelPath, Arc<[Edge]>)> {
        let project = self.resolver.project;
        let files = project.map(site).navigation(project).par_iter();
        files.map(|it| (it.0.clone(), self.navigation_source(site, it).edges())).collect()
    }

    fn on_page(&self, page: FileId) -> Vec<Edge> {
        self.in_browser(page).all().chain(self.in_vault(page).all()).copied().collect()
    }

    /// The links of the whole project that lead to `file`. The first call follows all that are left.
    pub fn incoming(&self, file: FileId) -> &'r [Edge] {
        let all = self.by_target();
        let from = &all[all.partition_point(|edge| edge.target < Some(file))..];
        &from[..from.partition_point(|edge| edge.target == Some(file))]
    }

    /// The edges of the link whose destination is written at `offset` of `file`.
    pub fn at(&self, file: FileId, offset: usize) -> Vec<Edge> {
        let mut found = Vec::new();
        for edges in self.lists_of(file) {
            let started = &edges[..edges.partition_point(|edge| edge.at.start() <= offset)];
            let is_there = |edge: &&Edge| edge.file == file && edge.at.contains(offset);
            found.extend(started.iter().rev().take_while(is_there));
        }
        found
    }

    /// What an edge was made from, for whoever needs more than the edge keeps.
    pub fn source(&self, edge: &Edge) -> Option<LinkSource<'r>> {
        match edge.space {
            Space::Vault => self.vault_source(edge.page),
            _ if edge.context == LinkContext::Navigation => {
                let is_its = |source: &LinkSource| {
                    let index = edge.link as usize;
                    index < source.outline.links().len() && source.outline.link(index).at == edge.at
                };
                self.navigation_sources(edge.file).into_iter().find(is_its)
            }
            Space::Repository | Space::Site => {
                self.browser_sources(edge.page).into_iter().find(|it| it.file == edge.file)
            }
        }
    }

    /// Visits edges with their sources and links. Neighbours of one file share the source.
    pub fn visit<'e>(
        &self,
        edges: impl IntoIterator<Item = &'e Edge>,
        mut visit: impl FnMut(&'e Edge, &LinkSource, Link),
    ) {
        let (mut current, mut current_key) = (None, None);
        for edge in edges {
            // Sites may share a file of navigation, so each such edge looks for its own source.
            let place = if edge.context == LinkContext::Navigation { Some(edge.at) } else { None };
            let key = Some((edge.page, edge.file, edge.space, place));
            if key != current_key {
                (current, current_key) = (self.source(edge), key);
            }
            if let Some(source) = &current {
                visit(edge, source, source.outline.link(edge.link as usize));
            }
        }
    }

    /// Every file that has links of its own: the documents, and those of the sites' navigation.
    pub fn linking_files(&self) -> Vec<RelPath> {
        let project = self.resolver.project;
        let mut files = project.documents().to_vec();
        project.prepare_maps(&files);
        for site in 0..project.sites.all().len() {
            files.extend(project.map(site).navigation(project).iter().map(|it| it.0.clone()));
        }
        files.sort();
        files.dedup();
        files
    }

    /// The links of the whole project whose fragment names `anchor`.
    pub fn incoming_at(&self, anchor: AnchorAt) -> Vec<Edge> {
        let mut edges = Vec::new();
        self.visit(&self.incoming_through(anchor.file), |edge, source, link| {
            if link.url.contains('#') && source.resolve(&link).anchor == Some(anchor) {
                edges.push(*edge);
            }
        });
        edges
    }

    /// The links to `file`, and to the pages that include it.
    pub(super) fn incoming_through(&self, file: FileId) -> Vec<Edge> {
        let project = self.resolver.project;
        let mut edges = self.incoming(file).to_vec();
        for page in project.documents().iter().map(|path| project.tree.id(path)) {
            if self.in_browser(page).included().iter().any(|(part, _)| *part == file) {
                edges.extend(self.incoming(page));
            }
        }
        edges
    }

    /// What `#fragment` names in a link from `file` to itself, in a browser or else in a vault.
    pub fn anchor(&self, file: FileId, fragment: &str) -> Option<AnchorAt> {
        let url = format!("#{fragment}");
        let find = |form| {
            let link = Link::new(Span::default(), &url, form);
            self.source_for(file, form)?.resolve(&link).anchor
        };
        find(Form::Markdown).or_else(|| find(Form::Wiki))
    }

    /// Where a new link of this form would be followed, were it written in `file`.
    pub fn source_for(&self, file: FileId, form: Form) -> Option<LinkSource<'r>> {
        let project = self.resolver.project;
        if form == Form::Wiki && project.vaults.of(&project.tree.path(file)).is_some() {
            return self.vault_source(file);
        }
        self.browser_sources(file).into_iter().next()
    }

    fn by_target(&self) -> &'r [Edge] {
        let project = self.resolver.project;
        if let Some(known) = project.edges.by_target.get() {
            return known;
        }
        let pages = project.documents();
        project.prepare_maps(pages);
        let edges = pages.par_iter().flat_map_iter(|page| self.on_page(project.tree.id(page)));
        let mut edges: Vec<Edge> = edges.filter(|edge| edge.target.is_some()).collect();
        for (_, more) in (0..project.sites.all().len()).flat_map(|site| self.in_navigation(site)) {
            edges.extend(more.iter().filter(|edge| edge.target.is_some()));
        }
        edges.par_sort_by_key(|edge| edge.target);
        project.edges.by_target.get_or_init(|| edges)
    }

    /// The page's own source, and then each file that it includes.
    fn browser_sources(&self, page: FileId) -> Vec<LinkSource<'r>> {
        let resolver = self.resolver;
        let tree = &resolver.project.tree;
        let path = tree.path(page);
        if !path.is_document() {
            return Vec::new();
        }
        let Some(origin) = resolver.origin(&path) else {
            let Some(outline) = resolver.project.outline(&path) else { return Vec::new() };
            let space = resolver.space(Origin::in_repository(&path));
            let doubt = Some(Reason::UnbuiltPage);
            return vec![LinkSource {
                resolver,
                page,
                file: page,
                kind: Space::Site,
                space,
                outline,
                doubt,
            }];
        };
        let kind = if origin.on.is_some() { Space::Site } else { Space::Repository };
        let source = |Part { origin, outline, is_partial }| LinkSource {
            resolver,
            page,
            file: if origin.file == path { page } else { tree.id(&origin.file) },
            kind,
            space: resolver.space(origin),
            outline,
            doubt: if is_partial { Some(Reason::PartialInclude) } else { None },
        };
        resolver.parts(&origin).0.into_iter().map(source).collect()
    }

    /// The file as a part of each site's navigation that has it.
    fn navigation_sources(&self, file: FileId) -> Vec<LinkSource<'r>> {
        let project = self.resolver.project;
        let path = project.tree.path(file);
        let mut sources = Vec::new();
        if path.is_markdown() && project.sites.role(&path) == Role::Page {
            return sources;
        }
        for site in 0..project.sites.all().len() {
            let files = project.map(site).navigation(project);
            if let Ok(found) = files.binary_search_by(|(own, _)| own.cmp(&path)) {
                sources.push(self.navigation_source(site, &files[found]));
            }
        }
        sources
    }

    fn navigation_source(
        &self,
        site: usize,
        (path, outline): &(RelPath, Arc<Outline>),
    ) -> LinkSource<'r> {
        let resolver = self.resolver;
        let file = resolver.project.tree.id(path);
        let space = resolver.space(resolver.navigation_origin(site, path));
        let (kind, outline) = (Space::Site, outline.clone());
        LinkSource { resolver, page: file, file, kind, space, outline, doubt: None }
    }

    fn vault_source(&self, note: FileId) -> Option<LinkSource<'r>> {
        let resolver = self.resolver;
        let path = resolver.project.tree.path(note);
        let outline = resolver.project.outline(&path)?;
        let space = Box::new(VaultSpace::new(resolver, &path));
        Some(LinkSource {
            resolver,
            page: note,
            file: note,
            kind: Space::Vault,
            space,
            outline,
            doubt: None,
        })
    }
}

impl LinkSource<'_> {
    pub fn path(&self) -> &RelPath {
        &self.space.origin().file
    }

    pub fn resolve(&self, link: &Link) -> Resolution {
        let mut found = self.space.resolve(link);
        match self.doubt {
            Some(Reason::PartialInclude) if !found.verdict.is_broken() => {}
            Some(reason) => (found.verdict, found.miss) = (Verdict::Unknown(reason), None),
            None => {}
        }
        found
    }

    /// The edge that `link` would be, as the link with this index.
    pub fn edge(&self, index: usize, link: &Link) -> Edge {
        let found = self.resolve(link);
        let origin = self.space.origin();
        let mut target = found.target.and_then(|target| origin.source_of(&target));
        if target.is_none() && self.kind != Space::Vault {
            target = self.resolver.reached_if_encoded(&*self.space, link);
        }
        let is_by_path =
            target.is_none() && origin.on.is_some() && matches!(found.verdict, Verdict::Unknown(_));
        if is_by_path {
            let by_path = RepositorySpace::new(self.resolver, &origin.file).resolve(link);
            target = by_path.target.and_then(|target| origin.source_of(&target));
        }
        Edge {
            page: self.page,
            file: self.file,
            link: index as u32,
            at: link.at,
            space: self.kind,
            verdict: found.verdict,
            target: target.map(|path| self.resolver.project.tree.id(&path)),
            form: link.form,
            context: self.context_of(link),
            is_image: link.is_image,
            is_ambiguous: found.is_ambiguous,
            is_by_path,
        }
    }

    /// A definition that its own file does not use may serve the page that includes the file.
    fn context_of(&self, link: &Link) -> LinkContext {
        if link.context != LinkContext::UnusedDefinition || self.file == self.page {
            return link.context;
        }
        let project = self.resolver.project;
        let page = project.outline(&project.tree.path(self.page)).unwrap_or_default();
        let label = link.label.unwrap_or_default().to_lowercase();
        let is_used = page.dependencies().any(|it| it == (Dependency::Label, label.as_str()));
        if is_used { LinkContext::Definition } else { link.context }
    }

    fn edges(&self) -> Arc<[Edge]> {
        let is_note =
            self.kind == Space::Vault && self.resolver.project.vaults.of(self.path()).is_some();
        let has_wikilinks =
            self.space.origin().on.is_some_and(|on| on.map.site.conventions.has_wikilinks);
        let edge = |index: usize| {
            let link = self.outline.link(index);
            let is_followed = match self.kind {
                Space::Vault => {
                    (is_note || link.form == Form::Wiki) && NoteLink::of(link).is_some()
                }
                _ if link.form == Form::Wiki => {
                    has_wikilinks && matches!(link.context, LinkContext::Body | LinkContext::Table)
                }
                _ => link.context != LinkContext::Hidden,
            };
            if is_followed { Some(self.edge(index, &link)) } else { None }
        };
        let indices = 0..self.outline.links().len();
        if indices.is_empty() {
            Arc::default()
        } else if indices.len() < MANY_LINKS {
            let mut edges = Vec::with_capacity(indices.len());
            edges.extend(indices.filter_map(edge));
            edges.into()
        } else {
            indices.into_par_iter().filter_map(edge).collect::<Vec<_>>().into()
        }
    }
}

/// `sources` are those of one page, its own first.
fn outgoing_of(sources: &[LinkSource]) -> Outgoing {
    let Some((own, others)) = sources.split_first() else { return Outgoing::default() };
    let has_fragments = sources.iter().any(|source| source.outline.has_fragments);
    let mut outgoing = Outgoing { own: own.edges(), included: None, has_fragments };
    if !others.is_empty() {
        outgoing.included = Some(others.iter().map(|it| (it.file, it.edges())).collect());
    }
    outgoing
}
