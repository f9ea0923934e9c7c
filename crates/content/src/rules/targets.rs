//! CC5 and CC6: what is wrong with a link or an image wherever it leads.

use std::sync::LazyLock;

use canonry_model::{Findings, Location, Rule, Severity};
use canonry_project::url::Parts;
use canonry_syntax::Document;
use canonry_syntax::LinkForm;
use canonry_syntax::WrittenLink;
use canonry_syntax::text::{Span, holds_template, split_first};
use percent_encoding::percent_decode_str;
use regex::Regex;
use rustc_hash::FxHashSet;

use super::brackets::{MALFORMED_IMAGE, MALFORMED_LINK};
use crate::page::Page;
use crate::text::{after_prefix, excerpt};

pub static IMG_ALT_QUALITY: Rule = Rule {
    name: "img-alt-quality",
    severity: Severity::Warning,
    group: "CC5",
    concern: None,
    summary: "Alt text that says nothing of the image",
    why: "A screen reader reads out the file name or the placeholder. An image that is all of a \
          link needs alt text, or the link has no name.",
    fix: None,
    bad: &[("docs/boats.md", "# Boats\n\n![DSC_0311](https://img.example/ferry.jpg)\n")],
    good: &[("docs/boats.md", "# Boats\n\n![Ferry](https://img.example/ferry.jpg)\n")],
};

pub static LINK_MAILTO_MALFORMED: Rule = Rule {
    name: "link-mailto-malformed",
    severity: Severity::Advice,
    group: "CC6",
    concern: None,
    summary: "A `mailto:` link with no valid address",
    why: "The reader's mail goes nowhere.",
    fix: None,
    bad: &[("docs/boats.md", "# Boats\n\n[Book a seat](mailto:office@harbor).\n")],
    good: &[("docs/boats.md", "# Boats\n\n[Book a seat](mailto:office+ferry@harbor.example).\n")],
};

pub static LINK_EMPTY_HREF: Rule = Rule {
    name: "link-empty-href",
    severity: Severity::Warning,
    group: "CC6",
    concern: None,
    summary: "A link that leads nowhere",
    why: "An empty destination, `#` or `javascript:` is usually a placeholder that was never \
          filled in. Anchors, scripted controls and links to the top are left alone, and `#` \
          in HTML or on a button is advice.",
    fix: None,
    bad: &[("docs/boats.md", "# Boats\n\nSee [the timetable](#).\n")],
    good: &[("docs/boats.md", "# Boats\n\n[To the top](#)\n")],
};

pub fn check(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    let (mut seen, mut previous) = (FxHashSet::default(), None);
    for target in page.targets() {
        let link = previous.replace(target);
        if target.is_image {
            if let Some(fault) = alt_fault(doc, target, link) {
                out.report(&IMG_ALT_QUALITY, Location::in_doc(doc, target.span), fault)
                    .help("say what the image shows, or where its link leads");
            }
        } else if leads_nowhere(doc, target) && !page.info.is_listing {
            let message = "the link has no real destination";
            // In HTML or as a button, `#` is how a sample of markup is shown.
            let is_styled = target.tag.is_some() || doc.text[target.span.end()..].starts_with('{');
            out.report(&LINK_EMPTY_HREF, Location::in_doc(doc, target.span), message).is_advice =
                target.url == "#" && is_styled;
        } else if let Some(fault) = mailto_fault(&target.url)
            && seen.insert(target.destination)
        {
            out.report(&LINK_MAILTO_MALFORMED, Location::in_doc(doc, target.destination), fault);
        }
    }
}

pub fn check_schemes(page: &Page, out: &mut Findings) {
    let mut seen = FxHashSet::default();
    // A bare URL is prose too, and may be an example of just this.
    for target in page.targets().filter(|target| target.form != LinkForm::Auto) {
        if let Some(fault) = scheme_fault(&target.url)
            && seen.insert(target.destination)
        {
            let rule = if target.is_image { &MALFORMED_IMAGE } else { &MALFORMED_LINK };
            out.report(rule, Location::in_doc(page.doc, target.destination), fault);
        }
    }
}

fn scheme_fault(url: &str) -> Option<&'static str> {
    const MISTYPED: &[&str] = &[
        "htp", "htps", "htts", "httsp", "htpps", "httpss", "htttp", "htttps", "hhttp", "hhttps",
        "ttp", "ttps", "hptts", "httpa",
    ];
    let (scheme, rest) = split_first(url, b':')?;
    if scheme == "http" || scheme == "https" {
        let Some(address) = rest.strip_prefix("//") else {
            return Some("the scheme is not followed by `://`");
        };
        let starts = ["http:/", "https:/", "http//", "https//"];
        if starts.iter().any(|start| address.starts_with(start)) {
            return Some("the URL has its scheme twice");
        }
    } else if MISTYPED.contains(&scheme) {
        return Some("the scheme is mistyped");
    } else if scheme == "localhost" {
        return Some("with no `http://` in front, `localhost` is taken for a scheme");
    }
    None
}

fn alt_fault(
    doc: &Document,
    image: &WrittenLink,
    previous: Option<&WrittenLink>,
) -> Option<String> {
    static FILE_NAME: LazyLock<Regex> = LazyLock::new(|| {
        let file = r"[^ ]+\.(?:png|jpe?g|gif|webp|avif|svg|bmp|tiff?|heic)";
        let camera = r"(?:img|dsc[fn]?|pxl|mvimg|gopr|dji)[-_ ]?[0-9][-_ 0-9]*[a-z]?";
        let tool =
            r"(?:screen[-_ ]?shot|cleanshot|(?:pasted|whatsapp) image)[-_ ](?:from )?[0-9]{4}.*";
        regex::RegexBuilder::new(&format!("^(?:{file}|{camera}|{tool})$"))
            .case_insensitive(true)
            .build()
            .unwrap()
    });
    const PLACEHOLDERS: &[&str] = &[
        "image",
        "img",
        "photo",
        "picture",
        "pic",
        "screenshot",
        "untitled",
        "alt",
        "alt text",
        "enter image description here",
    ];
    let alt = doc.source(image.text?).trim().replace('\\', "");
    if alt.is_empty() {
        let is_all_of = |text: Span| Span::of(doc.source(text).trim(), doc.text) == image.span;
        let link = previous.filter(|link| !link.is_image && link.text.is_some_and(is_all_of))?;
        let is_named = has_attribute(doc, link, |name| matches!(name, "aria-label" | "title"));
        return (!is_named).then(|| "the image is all of a link, and has no alt text".to_owned());
    }
    let unnumbered = alt.trim_end_matches(|c: char| c.is_ascii_digit() || " -_#".contains(c));
    let fault = if PLACEHOLDERS.iter().any(|word| word.eq_ignore_ascii_case(unnumbered)) {
        "a placeholder"
    } else if FILE_NAME.is_match(&alt) || is_own_name(&alt, &image.url) {
        "a file name"
    } else {
        return None;
    };
    Some(format!("the alt text `{}` is {fault}", excerpt(&alt)))
}

fn is_own_name(alt: &str, url: &str) -> bool {
    let path = Parts::of(url).path;
    let name = path.rsplit('/').next().unwrap_or_default();
    let Some((stem, _)) = name.rsplit_once('.') else { return false };
    name == alt || (stem == alt && stem.contains(|c: char| c.is_ascii_digit() || "-_".contains(c)))
}

fn has_attribute(doc: &Document, target: &WrittenLink, is_wanted: impl Fn(&str) -> bool) -> bool {
    let mut attributes = target.tag.iter().flat_map(|&tag| &doc.tags[tag].attributes);
    attributes.any(|attribute| is_wanted(&doc.source(attribute.name).to_ascii_lowercase()))
}

fn leads_nowhere(doc: &Document, link: &WrittenLink) -> bool {
    if !matches!(&*link.url, "" | "#") && after_prefix(&link.url, "javascript:").is_none() {
        return false;
    }
    let is_control = |name: &str| {
        matches!(name, "name" | "id" | "role" | "onclick" | "@click") || name.starts_with("data-")
    };
    let text = link.text.map_or("", |text| doc.source(text)).to_lowercase();
    let leads_up = text.split(|c: char| !c.is_alphabetic()).any(|it| matches!(it, "top" | "uarr"))
        || text.contains(['↑', '⬆', '⇧', '⇑', '▲', '△', '🔝', '🔼', '⤴', '^'])
        || text.contains(":arrow_up");
    // A Markdown link with no text is malformed, or with an attribute list an anchor.
    let is_other_rule = link.tag.is_none() && text.trim().is_empty();
    !(has_attribute(doc, link, is_control) || (link.url == "#" && leads_up) || is_other_rule)
}

fn mailto_fault(url: &str) -> Option<String> {
    let rest = after_prefix(url, "mailto:").filter(|rest| !holds_template(rest))?;
    let (recipients, query) = rest.split_once('?').unwrap_or((rest, ""));
    if recipients.is_empty() {
        return query.is_empty().then(|| "the link has no recipient".to_owned());
    }
    // Entities are a usual guard against harvesters.
    if recipients.contains("&#") {
        return None;
    }
    let recipients = percent_decode_str(recipients).decode_utf8_lossy();
    let is_address = |text: &str| {
        text.split_once('@').is_some_and(|(local, domain)| {
            let is_dotted = domain.contains('.') && !domain.split('.').any(str::is_empty);
            !local.is_empty() && is_dotted && !domain.contains('@')
        }) && !text.contains(char::is_whitespace)
    };
    let wrong = recipients.split([',', ';']).map(str::trim).find(|it| !is_address(it))?;
    Some(format!("`{}` is not a mail address", excerpt(wrong)))
}
