//! What the served site could confirm of the links that were judged from source.

use canonry_model::Location;
use canonry_project::links::{Edge, LinkIndex, Verdict};

use super::written::FileLinks;

/// A local image, or a link whose fragment is in doubt, with its URL on the built site.
pub struct Served {
    pub at: Location,
    /// From the root of the host, and percent-encoded.
    pub url: String,
    pub is_image: bool,
}

pub fn to_ask_for(index: LinkIndex, files: &[FileLinks]) -> Vec<Served> {
    let is_in_doubt = |edge: &&Edge| {
        edge.is_image || matches!(edge.verdict, Verdict::UnknownId(_) | Verdict::MissingId)
    };
    let mut asked = Vec::new();
    index.visit(files.iter().flat_map(FileLinks::edges).filter(is_in_doubt), |_, source, link| {
        let url = index.resolver.served_url(source.space.origin(), &link, &source.resolve(&link));
        if let Some(url) = url {
            asked.push(Served {
                at: Location::new(source.path(), link.at),
                url,
                is_image: link.is_image,
            });
        }
    });
    asked
}
