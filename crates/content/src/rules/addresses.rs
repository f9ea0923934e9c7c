//! CC3: URLs that still lead to the old system, or to a copy that only the author can reach.

use std::net::Ipv4Addr;
use std::sync::LazyLock;

use canonry_model::{Findings, Location, Rule, Severity};
use canonry_project::url::Parts;
use canonry_syntax::InlineKind;
use canonry_syntax::WrittenLink;
use canonry_syntax::text::Span;
use memchr::memmem::Finder;
use regex::regex;
use rustc_hash::FxHashSet;

use crate::host::split_host;
use crate::page::Page;
use crate::text::after_prefix;

pub static JOOMLA_PATH: Rule = Rule {
    name: "joomla-path",
    severity: Severity::Warning,
    group: "CC3",
    concern: None,
    summary: "One of the site's own URLs in Joomla's form",
    why: "Those addresses went with the old system. Links to other people's Joomla sites, and \
          to files that came along, are left alone.",
    fix: None,
    bad: &[("docs/boats.md", "# Boats\n\nSee [fares](/index.php?option=com_content&id=7).\n")],
    good: &[(
        "docs/boats.md",
        "# Boats\n\nSee [fares](https://ferry.example/index.php?option=com_content&id=7).\n",
    )],
};

pub static CMS_URL_INTERNAL: Rule = Rule {
    name: "cms-url-internal",
    severity: Severity::Warning,
    group: "CC3",
    concern: None,
    summary: "A link or image on a staging host, the author's machine or a domain that the site left",
    why: "It works for the author and for nobody else. A tutorial's link to the reader's own \
          server is left alone. `old-domains` in the config names the hosts that the site has left.",
    fix: None,
    bad: &[("docs/boats.md", "# Boats\n\n![The ferry at sea](http://localhost:8080/ferry.jpg)\n")],
    good: &[("docs/boats.md", "# Boats\n\nOpen [localhost:8080](http://localhost:8080/).\n")],
};

pub const JOOMLA_IMAGES: &str = "images/stories/";
/// No URL is read further than this many bytes from where it was recognised.
const LONGEST_URL: usize = 512;

pub fn check_joomla(page: &Page, out: &mut Findings) {
    static SIGNS: LazyLock<[Finder; 2]> =
        LazyLock::new(|| [JOOMLA_IMAGES, "index.php?option=com"].map(Finder::new));
    let (doc, body) = (page.doc, page.doc.source(page.doc.body));
    if SIGNS.iter().all(|sign| sign.find(body.as_bytes()).is_none()) {
        return;
    }
    for found in regex!(r"images/stories/|index\.php\?option=com\\?_").find_iter(body) {
        let sign = Span::from(found.range()).shifted(doc.body.start());
        let url = url_around(doc.text, sign);
        let is_own = match split_host(url) {
            Some((host, _)) => page.is_own_host(&host),
            None => !url.split('/').next().is_some_and(|it| it.contains('.') && is_host_like(it)),
        };
        let file = &doc.text[sign.start()..Span::of(url, doc.text).end()];
        let exists = || page.audit.joomla_images.contains(&*Parts::of(file).path);
        if is_own && !doc.is_code(sign.start()) && !exists() {
            let at = Location::in_doc(doc, Span::of(url, doc.text));
            out.report(&JOOMLA_PATH, at, "a Joomla address of this site");
        }
    }
}

fn is_host_like(segment: &str) -> bool {
    segment.starts_with(char::is_alphanumeric) && !segment.starts_with("index.php")
}

fn url_around(text: &str, sign: Span) -> &str {
    let ends = |c: char| c.is_whitespace() || "\"'()<>[]{}\u{feff}".contains(c);
    let first = text.ceil_char_boundary(sign.start().saturating_sub(LONGEST_URL));
    let before = text[first..sign.start()].rsplit(ends).next().unwrap_or_default();
    let last = text.floor_char_boundary(sign.end() + LONGEST_URL);
    let after = text[sign.end()..last].split(ends).next().unwrap_or_default();
    &text[sign.start() - before.len()..sign.end() + after.len()]
}

pub fn check_hosts(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    let is_code = |kind| matches!(kind, InlineKind::Code | InlineKind::CodeSpan);
    let is_no_tutorial = page.info.is_site_page && !doc.inlines.iter().any(|it| is_code(it.kind));
    let mut reported = FxHashSet::default();
    for target in page.targets() {
        if is_on_disk(&target.url)
            && !shows_host(page, target, &target.url.to_lowercase())
            && reported.insert(target.destination)
        {
            let at = Location::in_doc(doc, target.destination);
            out.report(&CMS_URL_INTERNAL, at, "this is a path on the author's own disk");
        }
        let Some((host, path)) = split_host(&target.url) else { continue };
        let own_domain = host.strip_prefix("dev.").or_else(|| host.strip_prefix("test."));
        let what = if page.audit.old_domains.contains(&host) {
            "a domain that the site has left"
        } else if host.starts_with("staging.") || own_domain.is_some_and(|it| page.is_own_host(it))
        {
            "a development copy of the site"
        } else if is_local(&host) && (target.is_image || is_no_tutorial || is_cms_path(path)) {
            "reachable only on the author's machine or network"
        } else {
            continue;
        };
        if !shows_host(page, target, &host) && reported.insert(target.destination) {
            let at = Location::in_doc(doc, target.destination);
            out.report(&CMS_URL_INTERNAL, at, format!("`{host}` is {what}"));
        }
    }
}

fn is_on_disk(url: &str) -> bool {
    let has_drive =
        matches!(url.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    has_drive || after_prefix(url, "file:/").is_some()
}

fn is_local(host: &str) -> bool {
    let is_private = |ip: Ipv4Addr| ip.is_loopback() || ip.is_private() || ip.is_unspecified();
    matches!(host.rsplit('.').next(), Some("localhost" | "local" | "[::1]"))
        || host.parse().is_ok_and(is_private)
}

fn is_cms_path(path: &str) -> bool {
    regex!(r"/wp-content/|[?&](?:p|page_id)=[0-9]|/(?:19|20)[0-9]{2}/[01][0-9]/").is_match(path)
}

/// An author who shows the address means it.
fn shows_host(page: &Page, target: &WrittenLink, host: &str) -> bool {
    let text = target.text.filter(|_| !target.is_image).map_or("", |text| page.doc.source(text));
    let text = text.to_lowercase();
    let label = host.split('.').next().unwrap_or(host);
    text.contains(host)
        || text.split(|c: char| !c.is_alphanumeric() && c != '-').any(|it| it == label)
}
