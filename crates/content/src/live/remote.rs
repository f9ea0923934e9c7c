//! What there is to ask a server about.

use canonry_model::Location;
use url::Url;

/// An image or link that a server could be asked about.
#[derive(Clone)]
pub struct Remote {
    pub at: Location,
    pub kind: RemoteKind,
    /// `None` is a local image, whose URL only its site can tell.
    pub url: Option<Url>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RemoteKind {
    Image,
    Link,
    /// A relative link of a page that was fetched from the live site.
    Internal,
    Anchor,
}
