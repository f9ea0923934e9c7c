//! The pages of a site whose content is not in the project, fetched from where it is served.

use canonry_project::Project;
use canonry_project::probe::{Prober, Reply, Want};
use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Document, Language, decode_entities};
use rustc_hash::FxHashSet;
use url::Url;

use super::answers::{describe, shown};
use super::{Unprobed, is_fine};

const MOST_PAGES: usize = 200;
const MOST_SITEMAPS: usize = 10;
const NO_PAGES: &[&str] = &["xml", "rss", "atom", "svg"];

#[derive(Default)]
pub struct Crawled {
    /// Their URLs, sorted.
    pub pages: Vec<RelPath>,
    /// What the site lists, and was not read.
    pub unread: Vec<Unprobed>,
}

/// Fetches the pages that the sitemap lists, else those that the start page links to, and makes each
/// readable with its URL as its path. Fails with the reason if there is none.
pub fn crawl(prober: &dyn Prober, project: &Project) -> Result<Crawled, String> {
    let start = prober.live_url().ok_or("no --live-url given")?;
    let listed = fetch(prober, project, from_sitemap(prober, start));
    if !listed.pages.is_empty() {
        return Ok(listed);
    }
    let answer = prober.ask(start, Want::Page);
    let Ok(Reply { page: Some(page), url, .. }) = &answer else {
        return Err(format!("{start} gave no page: {}", describe(&answer)));
    };
    let linked = links(page, url).into_iter().filter(|link| link.origin() == url.origin());
    Ok(fetch(prober, project, std::iter::once(start.clone()).chain(linked).collect()))
}

fn fetch(prober: &dyn Prober, project: &Project, mut urls: Vec<Url>) -> Crawled {
    let mut seen = FxHashSet::default();
    urls.iter_mut().for_each(|url| url.set_fragment(None));
    urls.retain(|url| seen.insert(url.clone()));
    let (asked, rest) = urls.split_at(urls.len().min(MOST_PAGES));
    let mut crawled = Crawled::default();
    for (url, answer) in asked.iter().zip(prober.probe(asked, Want::Page)) {
        match &answer {
            Ok(Reply { page: Some(page), url: served_at, .. }) => {
                let path = RelPath::new(served_at);
                // A page that redirects off the site is somebody else's.
                if is_same_site(served_at, url) && !path.has_extension(NO_PAGES) {
                    project.keep_served(&path, page);
                    crawled.pages.push(path);
                }
            }
            // A download.
            Ok(reply) if is_fine(reply) => {}
            _ => crawled.unread.push(Unprobed { url: shown(url), reason: describe(&answer) }),
        }
    }
    let reason = || format!("only the first {MOST_PAGES} pages are read");
    crawled.unread.extend(rest.iter().map(|url| Unprobed { url: shown(url), reason: reason() }));
    crawled.pages.sort();
    crawled.pages.dedup();
    crawled
}

/// Where the relative links of a page start.
pub(super) fn base_of(doc: &Document, served_at: Url) -> Url {
    let mut bases = doc.tags.iter().filter(|tag| tag.is(doc, "base"));
    let written = bases.find_map(|tag| tag.value(doc, "href"));
    written.and_then(|href| served_at.join(&href).ok()).unwrap_or(served_at)
}

fn is_same_site(a: &Url, b: &Url) -> bool {
    let [a, b] = [a, b].map(|url| url.host_str().map(|host| host.trim_start_matches("www.")));
    a == b
}

/// The sitemap of a preview names the public site, so only the paths of its entries are taken.
fn from_sitemap(prober: &dyn Prober, start: &Url) -> Vec<Url> {
    let on_site = |path: &str, query: Option<&str>| {
        let mut url = start.clone();
        url.set_path(path);
        url.set_query(query);
        url
    };
    let mut sitemaps =
        vec![on_site(&format!("{}/sitemap.xml", start.path().trim_end_matches('/')), None)];
    let mut pages = Vec::new();
    for index in 0..MOST_SITEMAPS {
        let Some(sitemap) = sitemaps.get(index).filter(|_| pages.len() < MOST_PAGES) else { break };
        let Ok(Reply { page: Some(xml), .. }) = prober.ask(sitemap, Want::Page) else { continue };
        let entries = locations(&xml).map(|url| on_site(url.path(), url.query()));
        if xml.contains("<sitemapindex") { sitemaps.extend(entries) } else { pages.extend(entries) }
    }
    pages
}

fn locations(xml: &str) -> impl Iterator<Item = Url> {
    xml.split("<loc>").skip(1).filter_map(|rest| {
        let text = rest.split_once("</loc>")?.0.trim();
        let text = text.trim_start_matches("<![CDATA[").trim_end_matches("]]>");
        Url::parse(&decode_entities(text)).ok()
    })
}

fn links(page: &str, served_at: &Url) -> Vec<Url> {
    with_html(page, |doc| {
        let base = base_of(doc, served_at.clone());
        let anchors = doc.tags.iter().filter(|tag| tag.is(doc, "a"));
        anchors.filter_map(|tag| base.join(&tag.value(doc, "href")?).ok()).collect()
    })
}

pub(super) fn with_html<T>(page: &str, read: impl FnOnce(&Document) -> T) -> T {
    let dialect = Dialect { language: Language::Html, ..Dialect::GITHUB };
    read(&Document::parse(&RelPath::root(), page, dialect))
}
