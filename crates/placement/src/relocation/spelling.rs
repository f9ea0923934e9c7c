//! The ways in which a link might be written after a move.
//!
//! No file changes its name, so only the folders in a destination change. Its last segment, with or
//! without an extension or a slash, and its query and fragment stay byte for byte.

use canonry_syntax::text::{RelPath, Span};
use percent_encoding::percent_decode_str;

use super::Move;
use super::reach::Link;

/// A destination as written, in parts.
struct Written<'a> {
    /// What opens a shortcode such as `{{< ref "a.md" >}}`, through its quote; else empty.
    opening: &'a str,
    /// Empty, or ends in `/`.
    folders: &'a str,
    /// The last segment, and whatever follows the path.
    rest: &'a str,
    /// What cannot stand in a folder's name here.
    reserved: &'static str,
}

/// Likeliest first, and without the spelling that the link has.
pub(super) fn candidates(
    text: &str,
    span: Span,
    link: &Link,
    page: &RelPath,
    movement: Move,
) -> Vec<String> {
    let reserved = match link.is_wikilink {
        true => "",
        false if text[..span.start()].ends_with('<') => "%#?<>",
        false => "%#?<>()\"'| ",
    };
    let written = Written::new(&text[span], reserved);
    let to_doc = link.target == *movement.from;
    // A link starts at its page's folder, or on a site at the page itself, served as a folder.
    let starts: [fn(&RelPath) -> RelPath; 2] =
        [RelPath::parent, |page| page.parent().join(page.stem())];
    let relative =
        starts.into_iter().filter(|_| !written.folders.starts_with('/')).filter_map(|start| {
            let folder =
                if to_doc { movement.to.parent() } else { written.folder_from(&start(page))? };
            Some(written.way_to(&folder, &start(movement.of(page))))
        });
    let swapped = written.swapped(movement).filter(|_| to_doc);
    let is_relative = written.folders.starts_with('.')
        || written.folder_from(&page.parent()) == Some(movement.from.parent());
    let mut folders: Vec<String> = match is_relative {
        true => relative.chain(swapped).collect(),
        false => swapped.into_iter().chain(relative).collect(),
    };
    // Some generators serve every path in lower case.
    folders.extend(folders.clone().iter().map(|folders| folders.to_lowercase()));

    let mut spellings = vec![text[span].to_owned()];
    for spelling in
        folders.into_iter().map(|folders| [written.opening, &folders, written.rest].concat())
    {
        if !spellings.contains(&spelling) && !spelling.is_empty() {
            spellings.push(spelling);
        }
    }
    spellings.split_off(1)
}

/// A destination's path, and its query and fragment.
pub fn split_suffix(written: &str) -> (&str, &str) {
    written.split_at(written.find(['#', '?']).unwrap_or(written.len()))
}

impl<'a> Written<'a> {
    fn new(written: &'a str, reserved: &'static str) -> Self {
        let quote = written.find('"').filter(|_| written.starts_with("{{"));
        let (opening, written) = written.split_at(quote.map_or(0, |quote| quote + 1));
        let path = split_suffix(written).0;
        let name = path.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1);
        let is_nameless = matches!(path[name..].trim_end_matches('/'), "." | "..");
        let (folders, rest) = written.split_at(if is_nameless { path.len() } else { name });
        Self { opening, folders, rest, reserved }
    }

    fn folder_from(&self, start: &RelPath) -> Option<RelPath> {
        start.resolve(&percent_decode_str(self.folders).decode_utf8().ok()?)
    }

    /// The shortest way, which keeps a leading `./` unless it climbs.
    fn way_to(&self, folder: &RelPath, start: &RelPath) -> String {
        let way = folder.relative_to(start);
        let dot = if self.folders.starts_with("./") && !way.starts_with("..") { "./" } else { "" };
        if way == "." { dot.to_owned() } else { format!("{dot}{}/", self.encoded(&way)) }
    }

    /// With the folders that the doc leaves replaced by those that it enters. This keeps whatever
    /// comes before them: a leading `/`, a site's base path, a template.
    fn swapped(&self, Move { from, to }: Move) -> Option<String> {
        let shared = from.parent().ancestors().find(|folder| to.is_within(folder))?.to_owned();
        let folders =
            |doc: &RelPath| Some(doc.below(&shared)?.strip_suffix(doc.name())?.to_owned());
        let (old, new) = (folders(from)?, folders(to)?);
        let kept = [self.encoded(&old), old].into_iter().find_map(|old| {
            let (kept, end) =
                self.folders.split_at_checked(self.folders.len().checked_sub(old.len())?)?;
            end.eq_ignore_ascii_case(&old).then_some(kept)
        })?;
        Some(format!("{kept}{}", self.encoded(&new)))
    }

    fn encoded(&self, folders: &str) -> String {
        let encode = |c: char| match self.reserved.contains(c) {
            true => format!("%{:02X}", u32::from(c)),
            false => c.to_string(),
        };
        folders.chars().map(encode).collect()
    }
}
