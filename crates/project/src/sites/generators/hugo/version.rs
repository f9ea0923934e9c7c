//! Which Hugo builds a site, as far as the project says.

use std::ops::RangeInclusive;

use canonry_syntax::text::RelPath;
use regex::regex;

use crate::Tree;
use crate::sites::Site;
use crate::sites::site::files_at;

/// Made heading ids as GitHub does, in place of Blackfriday.
pub const GOLDMARK: u32 = 60;
/// Brought the built-in render hooks, and stopped copying HTML that has no front matter.
pub const HOOKS: u32 = 123;

/// Where a project tells its host or its CI which Hugo to install.
const PINS: &[&str] =
    &["netlify.toml", "vercel.json", "package.json", ".tool-versions", ".github/workflows"];

/// The versions that it may be, each as the 123 of 0.123.4.
pub fn range(site: &Site, tree: &Tree) -> RangeInclusive<u32> {
    let places = PINS.iter().flat_map(|name| [site.path(name), RelPath::new(name)]);
    let files = places.flat_map(|place| files_at(tree, &place));
    let texts: Vec<String> = files.filter_map(|file| tree.read_code(&file).ok()).collect();
    let pin = regex!(r#"(?i-u)\bhugo(?:[_-]?(?:version|extended))?[ "':=^~v]{1,8}0\.([0-9]+)"#);
    let found = texts.iter().flat_map(|text| pin.captures_iter(text));
    let pinned: Vec<u32> = found.filter_map(|found| found[1].parse().ok()).collect();
    let required = site.text(&["module", "hugoVersion", "min"]);
    let required = required.and_then(|version| version.split('.').nth(1)?.parse().ok());
    let oldest = pinned.iter().copied().min().max(required).unwrap_or(0);
    oldest..=pinned.into_iter().max().filter(|&newest| newest >= oldest).unwrap_or(u32::MAX)
}
