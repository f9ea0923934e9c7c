//! What servers say of a site's images, links and anchors. Only a clear answer is a finding; a URL
//! that gave none is listed as unprobed.

mod anchors;
mod answers;
mod crawl;
mod remote;
mod rules;

use canonry_model::{Findings, Location, Rule};
use canonry_project::probe::{Answer, Prober, Reply, Silence, Want, parse_url};
use serde::Serialize;
use url::Url;

use super::links::{LINK_ANCHOR_BROKEN, LINK_INTERNAL_BROKEN, Served};
use super::page::Page;
use super::settings::Options;
use answers::{Answered, Silences, describe, shown};
pub use crawl::{Crawled, crawl};
pub use remote::Remote;
use remote::RemoteKind;
pub use rules::{IMG_404_LIVE, LINK_EXTERNAL_DEAD, LINK_EXTERNAL_REDIRECT};

/// An entry of `details.unprobed`.
#[derive(Clone, Debug, Serialize)]
pub struct Unprobed {
    pub url: String,
    pub reason: String,
}

pub fn scan(page: &Page) -> Vec<Remote> {
    let served_at = parse_url(page.doc.path).ok().map(|url| crawl::base_of(page.doc, url));
    let mut found = Vec::new();
    for target in page.targets() {
        let written = &target.url;
        if written.is_empty() || written.contains(['{', '<']) {
            continue;
        }
        let absolute = match written.strip_prefix("//") {
            Some(rest) if served_at.is_none() => Url::parse(&format!("https://{rest}")).ok(),
            _ => Url::parse(written).ok(),
        };
        let is_relative = absolute.is_none() && !written.starts_with("//");
        let url = absolute.or_else(|| served_at.as_ref()?.join(written).ok());
        let kind = match &url {
            Some(url) if !matches!(url.scheme(), "http" | "https") => continue,
            // Cloudflare hides mail addresses behind such links, which only its script can follow.
            Some(url) if url.path() == "/cdn-cgi/l/email-protection" => continue,
            _ if target.is_image => RemoteKind::Image,
            Some(_) if is_relative => RemoteKind::Internal,
            Some(_) => RemoteKind::Link,
            None => continue,
        };
        let remote = Remote { at: Location::in_doc(page.doc, target.destination), kind, url };
        if kind == RemoteKind::Internal && written.contains('#') {
            found.push(Remote { kind: RemoteKind::Anchor, ..remote.clone() });
        }
        found.push(remote);
    }
    // The uses of one definition share its destination.
    found.sort_by_key(|remote| (remote.at.span, remote.kind as u8));
    found.dedup_by_key(|remote| (remote.at.span, remote.kind));
    found
}

#[derive(Default)]
pub struct Probed {
    pub unprobed: Vec<Unprobed>,
    /// Whether the live site said of any URL that it works, or that it does not.
    has_live_verdict: bool,
}

/// Probes what is selected and reported on. Must follow the judging of links from source, whose
/// verdicts on anchors a served page overrules.
pub fn judge<'r>(
    prober: Option<&dyn Prober>,
    remote: impl Iterator<Item = &'r Remote>,
    served: &[Served],
    out: &mut Findings,
) -> Probed {
    let live_url = prober.and_then(Prober::live_url);
    if live_url.is_none() {
        out.not_assessed(&IMG_404_LIVE, "no --live-url given");
    }
    let Some(prober) = prober else {
        for rule in [&LINK_EXTERNAL_DEAD, &LINK_EXTERNAL_REDIRECT] {
            out.not_assessed(rule, "no --check-external or --live-url given");
        }
        return Probed::default();
    };
    let on_site = live_url.map(|live_url| on_live_site(served, live_url)).unwrap_or_default();
    let is_wanted = |remote: &Remote| {
        (live_url.is_some() || remote.kind == RemoteKind::Link)
            && remote.kind.rules().iter().any(|rule| out.wants(rule))
            && out.reports(&remote.at.path)
    };
    let wanted = remote.cloned().chain(on_site).filter(is_wanted);
    let (anchors, others): (Vec<_>, Vec<_>) = wanted.partition(|it| it.kind == RemoteKind::Anchor);

    let mut silences = Silences::default();
    let pages = ask(prober, &anchors, Want::Page);
    anchors::judge(&pages, &mut silences, out);
    let answered = ask(prober, &others, Want::Status);
    for (remote, url, answer) in &answered {
        match answer {
            Ok(reply) if remote.kind == RemoteKind::Image && reply.is_html && is_fine(reply) => {
                judge_page_for_image(prober, remote, url, &mut silences, out);
            }
            Ok(reply) if is_verdict(reply) => report(remote, url, reply, out),
            _ => silences.add(url, answer),
        }
    }
    for kind in [RemoteKind::Image, RemoteKind::Link] {
        let answers = answered.iter().filter(|(remote, ..)| remote.kind == kind).map(|it| &it.2);
        let has_targets = others.iter().any(|remote| remote.kind == kind);
        if let Some(reason) = why_not_assessed(answers).filter(|_| has_targets) {
            kind.rules().iter().for_each(|rule| out.not_assessed(rule, reason.clone()));
        }
    }
    let has_live_verdict = answered.iter().chain(&pages).any(|(_, url, answer)| {
        live_url.is_some_and(|live_url| live_url.origin() == url.origin())
            && answer.as_ref().is_ok_and(is_verdict)
    });
    let unprobed = silences.0.into_iter().map(|(url, reason)| Unprobed { url, reason }).collect();
    Probed { unprobed, has_live_verdict }
}

/// Why `--live-url` came to nothing, if it did. Rules that had nothing to ask cannot show that.
pub fn why_unreached(options: &Options, probed: &Probed) -> Option<String> {
    let url = options.live_url.as_ref()?;
    if options.quick || probed.has_live_verdict {
        return None;
    }
    let Some(prober) = options.prober.as_deref().filter(|it| it.live_url().is_some()) else {
        return Some(format!("{} is not probed without consent; pass --yes", shown(url)));
    };
    let answer = prober.ask(url, Want::Status);
    let is_served = answer.as_ref().is_ok_and(|reply| !matches!(reply.status, 401 | 403 | 500..));
    if is_served {
        None
    } else {
        Some(format!("{} does not answer: {}", shown(url), describe(&answer)))
    }
}

impl RemoteKind {
    /// The first is the one that a dead URL breaks.
    fn rules(self) -> Vec<&'static Rule> {
        match self {
            Self::Image => vec![&IMG_404_LIVE],
            Self::Link => vec![&LINK_EXTERNAL_DEAD, &LINK_EXTERNAL_REDIRECT],
            Self::Internal => vec![&LINK_INTERNAL_BROKEN],
            Self::Anchor => vec![&LINK_ANCHOR_BROKEN],
        }
    }
}

/// A live URL with a path that the site's own URLs lack is a preview of it below that path.
fn on_live_site(served: &[Served], live_url: &Url) -> Vec<Remote> {
    let folder = format!("{}/", live_url.path().trim_end_matches('/'));
    let prefix = if served.iter().any(|it| it.url.starts_with(&folder)) { "/" } else { &folder };
    let remote = |served: &Served| Remote {
        at: served.at.clone(),
        kind: if served.is_image { RemoteKind::Image } else { RemoteKind::Anchor },
        url: live_url.join(&format!("{prefix}{}", served.url.trim_start_matches('/'))).ok(),
    };
    served.iter().map(remote).collect()
}

fn ask<'r>(prober: &dyn Prober, remotes: &'r [Remote], want: Want) -> Vec<Answered<'r>> {
    let (remotes, urls): (Vec<_>, Vec<_>) =
        remotes.iter().filter_map(|remote| Some((remote, remote.url.clone()?))).unzip();
    let answers = prober.probe(&urls, want);
    remotes
        .into_iter()
        .zip(urls)
        .zip(answers)
        .map(|((remote, url), it)| (remote, url, it))
        .collect()
}

fn is_dead(reply: &Reply) -> bool {
    matches!(reply.status, 404 | 410 | 500..=599)
}

/// Whether the status says that the URL works, or that it does not.
fn is_verdict(reply: &Reply) -> bool {
    is_dead(reply) || is_fine(reply)
}

fn is_fine(reply: &Reply) -> bool {
    (200..300).contains(&reply.status)
}

/// An image that is said to be HTML. A browser goes by the bytes, so those are asked for.
fn judge_page_for_image(
    prober: &dyn Prober,
    remote: &Remote,
    url: &Url,
    silences: &mut Silences,
    out: &mut Findings,
) {
    // No text begins like an image, whose first bytes are seldom UTF-8.
    let is_image = |body: &str| {
        let body = body.trim_start();
        body.starts_with(['\u{fffd}', '\0']) || body.starts_with("GIF8") || body.starts_with("RIFF")
    };
    match &prober.ask(url, Want::Page) {
        Ok(reply) if is_dead(reply) => return report(remote, url, reply, out),
        Ok(reply) if is_fine(reply) && reply.page.as_deref().is_none_or(is_image) => return,
        // After a redirect it may be a page to sign in on, which readers have done.
        Ok(reply) if is_fine(reply) && reply.redirects == 0 => {
            let message = format!("`{}` answers with an HTML page, and no image", shown(url));
            out.report(&IMG_404_LIVE, remote.at.clone(), message).cause(shown(url));
            return;
        }
        _ => {}
    }
    silences.0.insert(shown(url), "an HTML page, and no image".to_owned());
    out.not_assessed(&IMG_404_LIVE, "an image leads to an HTML page");
}

fn report(remote: &Remote, url: &Url, reply: &Reply, out: &mut Findings) {
    let (at, url) = (remote.at.clone(), shown(url));
    if is_dead(reply) {
        let message = format!("`{url}` answers {}", reply.status);
        let finding = out.report(remote.kind.rules()[0], at, message).cause(url);
        if reply.redirects > 0 {
            finding.help(format!("it redirects to `{}`", reply.url));
        }
    } else if remote.kind == RemoteKind::Link && reply.redirects >= 3 {
        out.report(
            &LINK_EXTERNAL_REDIRECT,
            at,
            format!("`{url}` takes {} redirects", reply.redirects),
        )
        .help(format!("it ends at `{}`", reply.url))
        .cause(url);
    }
}

fn why_not_assessed<'a>(mut answers: impl Iterator<Item = &'a Answer> + Clone) -> Option<String> {
    if let Some(Err(halt)) = answers.clone().find(|it| matches!(it, Err(Silence::Halted(_)))) {
        return Some(format!("probing {halt}"));
    }
    let is_answered = answers.any(|answer| answer.as_ref().is_ok_and(is_verdict));
    (!is_answered).then(|| "no URL gave an answer".to_owned())
}
