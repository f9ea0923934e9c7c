//! The pages of a site whose content is not in the project, fetched from where it is served.

use canonry_project::Project;
use canonry_project::probe::{Prober, Reply, Want};
use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Document, Language, decode_entities};
use rustc_hash::FxHashSet;
use url::Url;

use super::answers::describe;

const MOST_PAGES: usize = 200;
const MOST_SITEMAPS: usize = 10;

/// Fetches the pages that the sitemap lists, else those that the start page links to, and makes each
/// readable with its URL as its path. Fails with the reason if there is none.
pub fn crawl(prober: &dyn Prober, project: &Project) -> Result<Vec<RelPath>, String> {
    let start = prober.live_url().ok_or("no --live-url given")?;
    let mut pages = fetch(prober, from_sitemap(prober, start));
    if pages.is_empty() {
        let answer = prober.ask(start, Want::Page);
        let Ok(Reply { page: Some(page), url, .. }) = &answer else {
            return Err(format!("{start} gave no page: {}", describe(&answer)));
        };
        let linked = links(page, url).into_iter().filter(|link| link.origin() == url.origin());
        pages = fetch(prober, std::iter::once(start.clone()).chain(linked).collect());
    }
    pages.sort();
    pages.dedup_by(|a, b| a.0 == b.0);
    pages.iter().for_each(|(path, text)| project.keep_served(path, text));
    Ok(pages.into_iter().map(|(path, _)| path).collect())
}

fn fetch(prober: &dyn Prober, mut urls: Vec<Url>) -> Vec<(RelPath, String)> {
    let mut seen = FxHashSet::default();
    urls.iter_mut().for_each(|url| url.set_fragment(None));
    urls.retain(|url| seen.insert(url.clone()));
    urls.truncate(MOST_PAGES);
    let replies = urls.iter().zip(prober.probe(&urls, Want::Page));
    // A page that redirects off the site is somebody else's.
    let own =
        replies.filter_map(|(url, answer)| answer.ok().filter(|it| is_same_site(&it.url, url)));
    let pages = own.filter_map(|reply| Some((RelPath::new(reply.url), reply.page?.to_string())));
    pages.filter(|(path, _)| !path.has_extension(&["xml", "rss", "atom", "svg"])).collect()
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
        let anchors = doc.tags.iter().filter(|tag| tag.is(doc, "a"));
        anchors.filter_map(|tag| served_at.join(&tag.value(doc, "href")?).ok()).collect()
    })
}

pub(super) fn with_html<T>(page: &str, read: impl FnOnce(&Document) -> T) -> T {
    let dialect = Dialect { language: Language::Html, ..Dialect::GITHUB };
    read(&Document::parse(&RelPath::root(), page, dialect))
}
