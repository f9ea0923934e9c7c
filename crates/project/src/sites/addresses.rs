//! The absolute URLs that lead back into the project: to one of its sites, or to a file of its
//! repository on the default branch.

use canonry_syntax::Value;
use canonry_syntax::text::RelPath;
use regex::regex;

use super::Site;
use crate::Tree;
use crate::url::below;

/// What a config has for an address before its owner has chosen one, or in place of a site.
const NOT_OWN: &[&str] =
    &["example.com", "example.org", "example.net", "localhost", "github.com", "gitlab.com"];

/// What stands between a repository's address and the branch, in a URL of one of its files.
const VIEWS: &[&str] = &["blob", "tree", "raw", "-/blob", "-/tree", "-/raw"];

#[derive(Default)]
pub struct Addresses {
    sites: Vec<SiteAddress>,
    /// How the URLs of the repository's files start, from the host to the branch.
    repository: Vec<String>,
    /// The work tree is the default branch, so it lacks no folder that the branch has.
    pub is_default_branch: bool,
}

struct SiteAddress {
    host: String,
    prefix: String,
    site: usize,
}

pub struct OwnUrl<'u> {
    /// `None` for the repository.
    pub site: Option<usize>,
    /// Up to the host of a site, or the branch of the repository.
    pub start: &'u str,
    /// Starts with a slash.
    pub rest: &'u str,
}

impl Addresses {
    pub(super) fn of(sites: &[Site], tree: &Tree) -> Self {
        let mut addresses = Self::default();
        for (index, site) in sites.iter().enumerate() {
            if let Some(host) = host_of(site, tree) {
                let prefix = site.prefix().to_owned();
                addresses.sites.push(SiteAddress { host, prefix, site: index });
            }
            for url in edit_urls(site) {
                addresses.add_edit_url(&url, site, tree);
            }
        }
        addresses.add_remotes(tree);
        addresses.repository.sort_unstable();
        addresses.repository.dedup();
        addresses
    }

    pub fn own<'u>(&self, url: &'u str) -> Option<OwnUrl<'u>> {
        if self.sites.is_empty() && self.repository.is_empty() {
            return None;
        }
        let bare = without_scheme(url)?;
        let own =
            |site, rest: &'u str| OwnUrl { site, start: &url[..url.len() - rest.len()], rest };
        if let Some(rest) = self.repository.iter().find_map(|start| path_after(bare, start)) {
            return Some(own(None, rest));
        }
        let (mut best, mut is_tied) = (None::<(&SiteAddress, &str)>, false);
        for address in &self.sites {
            let Some(rest) = path_after(bare, &address.host) else { continue };
            if below(rest, &address.prefix).is_none() {
                continue;
            }
            match best {
                Some((other, _)) if other.prefix.len() > address.prefix.len() => {}
                Some((other, _)) if other.prefix.len() == address.prefix.len() => is_tied = true,
                _ => (best, is_tied) = (Some((address, rest)), false),
            }
        }
        // Which of several sites with one address is served there cannot be told.
        if is_tied { None } else { best.map(|(address, rest)| own(Some(address.site), rest)) }
    }

    /// `repository` is as in `github.com/owner/name`.
    fn add_branch(&mut self, repository: &str, branch: &str) {
        for branch in [branch, "HEAD"] {
            self.repository
                .extend(VIEWS.iter().map(|view| format!("{repository}/{view}/{branch}")));
            if let Some(name) = repository.strip_prefix("github.com/") {
                self.repository.push(format!("raw.githubusercontent.com/{name}/{branch}"));
                self.repository
                    .push(format!("raw.githubusercontent.com/{name}/refs/heads/{branch}"));
            }
        }
    }

    /// A link for editing pages names this repository if the folder in it holds the site's pages.
    /// The repository that a config merely shows is often that of the product, and not of its docs.
    fn add_edit_url(&mut self, url: &str, site: &Site, tree: &Tree) {
        let parts = regex!(
            r"^https://((?:github|gitlab)\.com/[^/]+/[^/]+)/(?:-/)?(?:edit|blob|tree)/(main|master)/([^{:]+)"
        );
        let Some((_, [repository, branch, folder])) = parts.captures(url).map(|it| it.extract())
        else {
            return;
        };
        let Some(folder) = tree.folder(folder).filter(|folder| !folder.is_root()) else { return };
        // Where there is a clone, its remotes say better which repository it is.
        if tree.folder(".git").is_none() && site.sources.iter().any(|it| it.is_within(&folder)) {
            self.add_branch(repository, branch);
        }
    }

    fn add_remotes(&mut self, tree: &Tree) {
        let read = |path: &str| tree.files_view().read(path).map(|it| it.text).unwrap_or_default();
        let (config, head) = (read(".git/config"), read(".git/HEAD"));
        let current = head.trim().strip_prefix("ref: refs/heads/").unwrap_or_default();
        let remote = regex!(
            r#"\[remote "(origin|upstream)"\][^\[]*?\burl *= *\S*?((?:github|gitlab)\.com)[:/](\S+?)(?:\.git)?/?\s"#
        );
        for (_, [name, host, path]) in remote.captures_iter(&config).map(|it| it.extract()) {
            let default = read(&format!(".git/refs/remotes/{name}/HEAD"));
            let branch = match default.trim().split_once(&format!("refs/remotes/{name}/")) {
                Some((_, branch)) => branch,
                // A checkout in CI does not record the default branch.
                None if matches!(current, "main" | "master") => current,
                None => "main",
            };
            self.is_default_branch |= branch == current;
            self.add_branch(&format!("{host}/{path}"), branch);
        }
    }
}

/// From the host on, less `www.`.
fn without_scheme(url: &str) -> Option<&str> {
    let rest = ["https://", "http://", "//"].iter().find_map(|start| url.strip_prefix(start))?;
    Some(rest.strip_prefix("www.").unwrap_or(rest))
}

fn path_after<'u>(url: &'u str, start: &str) -> Option<&'u str> {
    let (own, rest) = url.split_at_checked(start.len())?;
    (rest.starts_with('/') && own.eq_ignore_ascii_case(start)).then_some(rest)
}

/// That of the config's address, else that which a `CNAME` file gives to GitHub Pages.
fn host_of(site: &Site, tree: &Tree) -> Option<String> {
    let host = match site.address.as_deref().and_then(without_scheme) {
        Some(address) => address.split('/').next()?.to_owned(),
        None => {
            let served = site.paths(&["static", "public"]);
            let mut folders = site.sources.iter().chain(&served);
            let file: RelPath = folders.find_map(|folder| tree.file(&folder.join("CNAME")))?;
            let name = tree.read(&file).ok()?;
            name.trim().trim_start_matches("www.").to_owned()
        }
    };
    (host.contains('.') && !host.contains(':') && !NOT_OWN.contains(&host.as_str())).then_some(host)
}

/// What the settings for an "edit this page" link say, after any address of the repository.
fn edit_urls(site: &Site) -> Vec<String> {
    let repository = site.text(&["repo_url"]).unwrap_or_default().trim_end_matches('/');
    let mut urls = Vec::new();
    for entry in site.settings.walk().flat_map(Value::entries) {
        if entry.key.starts_with("edit") {
            for url in entry.value.walk().filter_map(Value::as_str) {
                let is_whole = url.contains("://");
                urls.push(if is_whole { url.to_owned() } else { format!("{repository}/{url}") });
            }
        }
    }
    urls
}
