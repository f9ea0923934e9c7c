//! What a broken destination most likely meant. Each guess keeps the link's form, and is offered
//! only if the resolver then finds its target.

use canonry_syntax::text::{RelPath, fold_case, split};

use super::renames::Renames;
use super::repository::RepositorySpace;
use super::{LinkSpace, Origin, Resolver, Verdict, spelling};
use crate::RealPlace;
use crate::outline::{Form, Link};
use crate::sites::{Served, State};
use crate::url::{below, decoded, encoded, extension_of, split_extension};

/// More spellings than this are not tried.
const MAX_SPELLINGS: usize = 32;

#[derive(Default)]
pub struct Mend {
    /// The whole destination as it should be.
    pub url: Option<String>,
    /// It differs in letter case alone, so there is one right result.
    pub is_certain: bool,
    pub cause: Option<String>,
    /// How the site makes URLs or ids is not known, so `url` is a hint and no fix.
    pub is_unproven: bool,
}

/// A broken link with its decoded path.
struct Broken<'a, 'p> {
    resolver: &'a Resolver<'p>,
    space: &'a dyn LinkSpace,
    origin: &'a Origin<'a>,
    link: &'a Link<'a>,
    path: &'a str,
}

impl Resolver<'_> {
    /// Asks git for the renames that mends draw on. The first mend would otherwise hold up all others.
    pub fn prepare_renames(&self) {
        self.renames();
    }

    /// The same for the names that the project uses.
    pub fn prepare_names(&self) {
        self.known_names.prepare();
    }

    fn renames(&self) -> &Renames {
        self.renames.get_or_init(|| Renames::of(self.project))
    }

    /// Help for a link whose path reaches nothing.
    pub fn mend_path(&self, space: &dyn LinkSpace, link: &Link) -> Mend {
        let (path, _) = space.split(link);
        let broken = Broken { resolver: self, space, origin: space.origin(), link, path: &path };
        let guesses = [
            Broken::other_case,
            Broken::other_base,
            Broken::renamed_target,
            Broken::renamed_source,
            Broken::named_file,
            Broken::near_name,
            Broken::namesake,
            Broken::host_without_scheme,
        ];
        let mend = guesses.iter().find_map(|guess| guess(&broken)).unwrap_or_default();
        let origin = space.origin();
        let is_proven = self.proves_path(origin, link) && !self.works_where_it_lies(origin, link);
        Mend { is_unproven: !is_proven, ..mend }
    }

    /// A site may borrow a file such as `CONTRIBUTING.md`, by a symlink or an include. A link in it
    /// that works on the code host would break there if it were mended for the site.
    fn works_where_it_lies(&self, origin: &Origin, link: &Link) -> bool {
        let real = match self.project.tree.symlink(&origin.file).map(|it| &it.real) {
            Some(RealPlace::Inside(real)) => real,
            _ => &origin.file,
        };
        if origin.on.is_none() || link.form == Form::Include || self.project.sites.holds(real) {
            return false;
        }
        let on_host = self.follow(&RepositorySpace::new(self, real), link, |_, _| None);
        on_host.verdict == Verdict::Ok
    }

    /// Help for a link whose fragment is no id of `target`.
    pub fn mend_fragment(&self, origin: &Origin, link: &Link, target: &Served) -> Mend {
        // Its target lies in another space, which has other ids.
        if link.form == Form::Absolute {
            return Mend::default();
        }
        let (before, written) = link.url.split_once('#').unwrap_or_default();
        let (fragment, ids) = (decoded(written), self.ids_of(origin, target).ok());
        let Some(id) = ids.as_ref().and_then(|ids| ids.nearest(&fragment)) else {
            return Mend::default();
        };
        let is_certain = fold_case(id) == fold_case(&fragment);
        let cause = is_certain.then(|| "letter case matters in an id".to_owned());
        let url = Some(format!("{before}#{}", encoded(id)));
        let is_proven = self.proves_id(origin) && !self.works_where_it_lies(origin, link);
        Mend { url, is_certain, cause, is_unproven: !is_proven }
    }
}

impl Broken<'_, '_> {
    fn reach(&self, path: &str) -> Option<Served> {
        let found = self.space.locate(self.link, path);
        found
            .target
            .filter(|target| matches!(found.verdict, Verdict::Ok) && *target != Served::Something)
    }

    /// The destination for the first of `paths` that reaches something, if all that do reach the same.
    fn sole(&self, paths: impl IntoIterator<Item = String>) -> Option<String> {
        let mut reached = paths.into_iter().filter_map(|path| Some((self.reach(&path)?, path)));
        let (target, path) = reached.next()?;
        if reached.any(|(other, _)| other != target) {
            return None;
        }
        self.space.with_path(self.link, &path)
    }

    /// Every way in which the project spells a name, with its extension if it has one.
    fn spellings(&self, name: &str) -> Vec<String> {
        let of = |part| {
            let known = self.resolver.known_names.spellings_of(&fold_case(part));
            if known.is_empty() { vec![part] } else { known }
        };
        let (stems, extensions) = <[&str; 2]>::from(split_extension(name)).map(of).into();
        let with_extensions = |stem| extensions.iter().map(move |it| [stem, *it].concat());
        stems.into_iter().flat_map(with_extensions).collect()
    }

    fn other_case(&self) -> Option<Mend> {
        let mut paths = vec![String::new()];
        for (index, name) in split(self.path, b'/').take(64).enumerate() {
            let (slash, spellings) = (if index == 0 { "" } else { "/" }, self.spellings(name));
            let longer =
                paths.iter().flat_map(|path| spellings.iter().map(|it| [path, slash, it].concat()));
            paths = longer.take(MAX_SPELLINGS + 1).collect();
        }
        // With spellings left untried, another target may have been missed.
        let is_certain = paths.len() <= MAX_SPELLINGS;
        let url = self.sole(paths.into_iter().filter(|path| path != self.path))?;
        Some(Mend {
            url: Some(url),
            is_certain,
            cause: Some("letter case matters in a path".to_owned()),
            ..Mend::default()
        })
    }

    fn other_base(&self) -> Option<Mend> {
        let prefix = self.origin.on?.map.site.prefix();
        let (url, cause) = match below(self.path, prefix) {
            _ if prefix.is_empty() || !self.path.starts_with('/') => return None,
            Some(rest) => {
                (rest.to_owned(), format!("the generator puts `{prefix}` in front by itself"))
            }
            None => {
                (format!("{prefix}{}", self.path), format!("the site is served below `{prefix}/`"))
            }
        };
        Some(Mend { url: Some(self.sole([url])?), cause: Some(cause), ..Mend::default() })
    }

    fn renamed_target(&self) -> Option<Mend> {
        let (was, now) = self.resolver.renames().named_by(self.path, &self.origin.file)?;
        let is_of_kind = match extension_of(self.path) {
            None | Some("html") => was.is_document(),
            Some(extension) => was.has_extension(&[extension]),
        };
        if !is_of_kind {
            return None;
        }
        let url = self.in_place_of(was, now)?;
        let [was, now] = [was, now].map(|path| self.resolver.project.display(path));
        let cause = format!("git shows that `{was}` became `{now}`");
        Some(Mend { url: Some(url), cause: Some(cause), ..Mend::default() })
    }

    /// The linking file itself has moved, and the path still starts at its old folder.
    fn renamed_source(&self) -> Option<Mend> {
        if self.path.starts_with('/') {
            return None;
        }
        let project = self.resolver.project;
        let earlier = self.resolver.renames().earlier_paths(&self.origin.file);
        let (was, target) = earlier
            .iter()
            .find_map(|was| Some((was, project.tree.find(&was.beside(self.path)?)?.path)))?;
        let url = self.in_place_of(&target, &target)?;
        let cause = format!("git shows that this file was `{}`", project.display(was));
        Some(Mend { url: Some(url), cause: Some(cause), ..Mend::default() })
    }

    /// The closest destination that reaches `now`, for a link that was meant for `was`.
    fn in_place_of(&self, was: &RelPath, now: &RelPath) -> Option<String> {
        spelling::in_place_of(self.space, self.link, was, now).into_iter().find(|url| {
            let (path, _) = self.space.split(&Link { url, ..*self.link });
            self.reach(&path).and_then(|it| self.origin.source_of(&it)).as_ref() == Some(now)
        })
    }

    /// The path names a file as if the site were its sources, or a page as if it were served so.
    fn named_file(&self) -> Option<Mend> {
        if self.link.form == Form::Include {
            return None;
        }
        let (on, resolver) = (self.origin.on?, self.resolver);
        let site = &on.map.site;
        let starts =
            [self.origin.file.parent(), site.root.clone()].into_iter().chain(site.sources.clone());
        let stem = self.path.strip_suffix(".html").unwrap_or(self.path);
        let paths =
            starts.skip(usize::from(self.path.starts_with('/'))).filter_map(|it| it.resolve(stem));
        let file = resolver.first_file(
            paths,
            &["", ".html", ".md", ".mdx", "/index.md", "/_index.md", "/README.md"],
        )?;
        let state = on.map.page_of(&file).map(|page| on.map.pages[page].state);
        let url = self.way_to(&file);
        let cause = match state {
            Some(State::Unbuilt(reason)) => format!("`{file}` {reason}"),
            Some(State::Draft) => format!("`{file}` is a draft"),
            _ if url.is_none() => format!("`{file}` is not served by this site"),
            _ if file.is_markdown() && RelPath::new(self.path).is_markdown() => {
                "the generator does not rewrite this link to a file, so browsers take it as a URL"
                    .to_owned()
            }
            _ => format!("`{file}` is served at another URL"),
        };
        Some(Mend { url, cause: Some(cause), ..Mend::default() })
    }

    fn near_name(&self) -> Option<Mend> {
        let trimmed = self.path.trim_end_matches('/');
        let (folder, name) = trimmed.split_at(trimmed.rfind('/').map_or(0, |slash| slash + 1));
        let ((stem, extension), slash) = (split_extension(name), &self.path[trimmed.len()..]);
        let near = self.resolver.known_names.slips(stem);
        let url = near.chunk_by(|a, b| a.0 == b.0).find_map(|equally_near| {
            let stems =
                equally_near.iter().flat_map(|(_, it)| self.resolver.known_names.spellings_of(it));
            self.sole(stems.map(|stem| format!("{folder}{stem}{extension}{slash}")))
        })?;
        Some(Mend { url: Some(url), ..Mend::default() })
    }

    /// A file of the same name and kind elsewhere, if one alone agrees most with the path.
    fn namesake(&self) -> Option<Mend> {
        let files = self.resolver.known_names.namesakes(self.path);
        let extension = extension_of(self.path).filter(|it| !matches!(*it, "html" | "md" | "mdx"));
        let is_of_kind =
            |file: &&RelPath| extension.map_or(file.is_markdown(), |it| file.has_extension(&[it]));
        let agreement = |file: &RelPath| {
            let named =
                file.segments().filter(|name| self.path.split('/').any(|it| it == *name)).count();
            (
                named,
                file.segments()
                    .zip(self.origin.file.segments())
                    .take_while(|(a, b)| a == b)
                    .count(),
            )
        };
        let files = files
            .into_iter()
            .filter(is_of_kind)
            .filter(|file| **file != self.origin.file && !self.is_in_other_language(file));
        let mut ranked: Vec<_> = files.map(|file| (agreement(file), file)).collect();
        ranked.sort_unstable_by(|a, b| b.cmp(a));
        let mut ways =
            ranked.iter().take(4).filter_map(|(rank, file)| Some((rank, self.way_to(file)?)));
        let (best, url) = ways.next()?;
        ways.next()
            .is_none_or(|(next, _)| next < best)
            .then(|| Mend { url: Some(url), ..Mend::default() })
    }

    /// Whether `file` is a translation into a language that is not the linking page's.
    fn is_in_other_language(&self, file: &RelPath) -> bool {
        let Some(on) = self.origin.on else { return false };
        on.map.page_of(file).is_some_and(|page| {
            let page = &on.map.pages[page];
            page.language() != on.page.language()
                && !page.language().is_empty()
                && !self.path.split('/').any(|name| name == page.language())
        })
    }

    fn host_without_scheme(&self) -> Option<Mend> {
        const DOMAINS: &[&str] = &[".com", ".org", ".net", ".io", ".dev", ".edu", ".gov"];
        let first = self.path.split('/').next()?;
        let cause = match first {
            _ if !first.starts_with("www.") && !DOMAINS.iter().any(|it| first.ends_with(it)) => {
                return None;
            }
            _ if first.contains('@') => "an address needs `mailto:` in front",
            _ => "without `https://` in front, a host is taken as a folder",
        };
        Some(Mend { cause: Some(cause.to_owned()), ..Mend::default() })
    }

    /// The destination that reaches `file` and is most like the written one.
    fn way_to(&self, file: &RelPath) -> Option<String> {
        self.space.spell(file, self.link).into_iter().next()
    }
}
