//! A site or a code host, with the links that mean the same on both: includes, and absolute URLs
//! that lead back into the project.

use canonry_syntax::text::RelPath;

use super::repository::RepositorySpace;
use super::{LinkSpace, Origin, Reason, Resolution, Resolver, Verdict, spelling};
use crate::outline::{Form, Link};
use crate::sites::{OwnUrl, Served};
use crate::url::{Parts, extension_of};

pub(super) struct BrowserSpace<'r, S> {
    pub resolver: &'r Resolver<'r>,
    /// Follows every other link.
    pub local: S,
}

impl<S: LinkSpace> LinkSpace for BrowserSpace<'_, S> {
    fn origin(&self) -> &Origin<'_> {
        self.local.origin()
    }

    fn resolve(&self, link: &Link) -> Resolution {
        match link.form {
            Form::Absolute => self.follow_own(link, link.url, |space, link| space.resolve(link)),
            Form::Include => self.resolver.locate_include(self.origin(), link.url),
            _ => self.local.resolve(link),
        }
    }

    fn locate(&self, like: &Link, path: &str) -> Resolution {
        match like.form {
            Form::Absolute => {
                self.follow_own(like, path, |space, link| space.locate(link, link.url))
            }
            Form::Include => self.resolver.locate_include(self.origin(), path),
            _ => self.local.locate(like, path),
        }
    }

    fn paths_to(&self, to: &RelPath, like: &Link) -> Vec<String> {
        match like.form {
            Form::Absolute => {
                let Some(own) = self.own(like.url) else { return Vec::new() };
                let paths = self.space_of(&own).paths_to(to, &from_root(like, &own));
                let rooted = paths.into_iter().filter(|path| path.starts_with('/'));
                rooted.map(|path| format!("{}{path}", own.start)).collect()
            }
            Form::Include => self.resolver.include_paths_to(self.origin(), to, like.url),
            _ => self.local.paths_to(to, like),
        }
    }

    fn split<'l>(&self, link: &Link<'l>) -> (String, &'l str) {
        if link.form == Form::Include { (link.url.to_owned(), "") } else { self.local.split(link) }
    }

    fn with_path(&self, like: &Link, path: &str) -> Option<String> {
        match like.form {
            // Not every form of include has quotes, and none has escapes.
            Form::Include if path.contains(['"', '\'', ':']) => None,
            Form::Include if path.contains(' ') && !like.url.contains(' ') => None,
            Form::Include => Some(path.to_owned()),
            Form::Absolute => {
                Some(spelling::with_path(like, self.split(like).1, path, spelling::IN_URL))
            }
            _ => self.local.with_path(like, path),
        }
    }
}

fn from_root<'l>(link: &Link<'l>, own: &OwnUrl<'l>) -> Link<'l> {
    Link { url: own.rest, form: Form::Address, ..*link }
}

impl<'r, S: LinkSpace> BrowserSpace<'r, S> {
    fn own<'u>(&self, url: &'u str) -> Option<OwnUrl<'u>> {
        self.resolver.project.sites.addresses.own(url)
    }

    fn space_of(&self, own: &OwnUrl) -> Box<dyn LinkSpace + 'r> {
        let (resolver, file) = (self.resolver, &self.origin().file);
        match own.site {
            Some(site) => resolver.space(resolver.navigation_origin(site, file)),
            None => Box::new(RepositorySpace::new(resolver, file)),
        }
    }

    fn follow_own(
        &self,
        link: &Link,
        url: &str,
        follow: impl FnOnce(&dyn LinkSpace, &Link) -> Resolution,
    ) -> Resolution {
        let Some(own) = self.own(url) else { return Resolution::unknown(Reason::OutsideSite) };
        let space = self.space_of(&own);
        let mut found = follow(&*space, &from_root(link, &own));
        // A plugin or the host may add feeds, downloads and the like.
        let path = Parts::of(own.rest).path;
        let is_download = !link.is_image && extension_of(&path).is_some_and(|it| it != "html");
        if found.verdict == Verdict::Missing && own.site.is_some() && is_download {
            return Resolution::unknown(Reason::OutsideSite);
        }
        // The index of a page means nothing outside its own site.
        found.target = found.target.map(|target| {
            space.origin().source_of(&target).map_or(Served::Something, Served::File)
        });
        found
    }
}
