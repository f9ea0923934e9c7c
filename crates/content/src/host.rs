//! The host of a URL, in the form in which hosts are compared.

use super::text::after_prefix;

/// The host of an absolute or scheme-relative URL in lower case and less `www.`, and what follows.
pub fn split_host(url: &str) -> Option<(String, &str)> {
    let rest = ["//", "http://", "https://"].iter().find_map(|start| after_prefix(url, start))?;
    let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let address = authority.rsplit('@').next()?;
    let host = match address.find(']') {
        Some(end) => &address[..=end],
        None => address.split(':').next()?,
    };
    Some((bare_host(host), path))
}

pub fn bare_host(host: &str) -> String {
    after_prefix(host, "www.").unwrap_or(host).to_ascii_lowercase()
}
