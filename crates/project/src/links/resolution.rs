//! What following one link comes to.

use std::fmt;

use canonry_syntax::text::Span;

use crate::FileId;
use crate::sites::{Diversion, Served};

pub struct Resolution {
    pub verdict: Verdict,
    /// What the path reaches, or probably reaches.
    pub target: Option<Served>,
    /// What the fragment names, where that is written in a source.
    pub anchor: Option<AnchorAt>,
    /// What was looked for, if the verdict is [`Verdict::Missing`].
    pub miss: Option<Miss>,
    /// Set if the generator looks for the fragment on another page than its own.
    pub diversion: Option<&'static Diversion>,
    /// Other files fit the link as well as its target does.
    pub is_ambiguous: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ok,
    /// The path reaches nothing.
    Missing,
    /// The path reaches a page that lacks the fragment.
    MissingId,
    /// Whether the path reaches anything cannot be told.
    Unknown(Reason),
    /// The path reaches a page, and whether that has the fragment cannot be told.
    UnknownId(Reason),
}

/// Why a verdict is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    Computed,
    UnreadableConfig,
    UnreadablePage,
    TooDeep,
    OutsideProject,
    OutsideSite,
    Assumed,
    Alias,
    /// An image path that only a build can follow, with no file in any likely place.
    UnplacedImage,
    Supplied,
    Generated,
    OtherRenderer,
    NoProfile,
    ComputedUrls,
    OtherBranch,
    Redirected,
    UnknownPageUrl,
    AnyPage,
    UnbuiltPage,
    PartialInclude,
    IdsFromCode,
    ScriptRoute,
    NotANote,
    OtherApp,
    NotInBuild,
    ChangedPage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnchorAt {
    pub file: FileId,
    pub span: Span,
}

pub struct Miss {
    /// The URL or the source path that was looked for.
    pub sought: String,
    /// The URL below the base, where that is what was looked for.
    pub(super) url: Option<String>,
    /// Why nothing is there, if that is known.
    pub cause: Option<String>,
    /// The link names its page rightly, and the build leaves that page out.
    pub is_unpublished: bool,
}

impl Resolution {
    fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            target: None,
            anchor: None,
            miss: None,
            diversion: None,
            is_ambiguous: false,
        }
    }

    pub(super) fn ok(target: Served) -> Self {
        Self { target: Some(target), ..Self::new(Verdict::Ok) }
    }

    pub(super) fn unknown(reason: Reason) -> Self {
        Self::new(Verdict::Unknown(reason))
    }

    pub(super) fn missing(sought: impl Into<String>) -> Self {
        Self::missed(Miss { sought: sought.into(), url: None, cause: None, is_unpublished: false })
    }

    pub(super) fn missed(miss: Miss) -> Self {
        Self { miss: Some(miss), ..Self::new(Verdict::Missing) }
    }
}

impl Verdict {
    pub fn is_broken(self) -> bool {
        matches!(self, Self::Missing | Self::MissingId)
    }

    /// Whether the path reaches something for certain, whatever becomes of the fragment.
    pub fn reaches_target(self) -> bool {
        matches!(self, Self::Ok | Self::MissingId | Self::UnknownId(_))
    }

    pub fn reason(self) -> Option<Reason> {
        match self {
            Self::Unknown(reason) | Self::UnknownId(reason) => Some(reason),
            Self::Ok | Self::Missing | Self::MissingId => None,
        }
    }
}

impl Reason {
    /// What would give a verdict in place of this.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::UnreadableConfig | Self::UnreadablePage => "mend that file",
            Self::OutsideProject => "run Canonry from a folder that holds the targets too",
            Self::OutsideSite | Self::OtherBranch | Self::Assumed => {
                "check them on the served site"
            }
            Self::Supplied => "run Canonry after the step that supplies those files",
            Self::OtherRenderer => "set `framework` under [content.links]",
            Self::UnbuiltPage => "publish or `exclude` those files",
            Self::NotInBuild | Self::ChangedPage => "build the site again",
            _ => "build the site and give its folder to `--built`",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Computed => "a template or expression makes the destination",
            Self::UnreadableConfig => "the site's config cannot be read",
            Self::UnreadablePage => "the linked page cannot be read",
            Self::TooDeep => "the path has too many segments",
            Self::OutsideProject => "the path leaves the project",
            Self::OutsideSite => "the URL leaves the site, and its host may serve more",
            Self::Assumed => "`assume` covers the URL",
            Self::Alias => "the path starts with an alias of the bundler",
            Self::UnplacedImage => "only a build can follow the image's path",
            Self::Supplied => "git ignores the path, or it lies in a submodule or behind a symlink",
            Self::Generated => "a plugin, a theme or the site's own code may make the target",
            Self::OtherRenderer => {
                "the link works only on a site, and no known generator builds its file"
            }
            Self::UnknownPageUrl => "code makes the URL of the linking page",
            Self::NoProfile => "Canonry does not know how this generator makes URLs and ids",
            Self::ComputedUrls => "code in the site's config makes the URLs of its pages",
            Self::OtherBranch => "the work tree may not be the branch that the URL names",
            Self::Redirected => "the fragment is on whatever page a redirect or a route leads to",
            Self::AnyPage => "the link is relative, and many pages show it",
            Self::UnbuiltPage => "the build passes over the linking file",
            Self::PartialInclude => "only a part of the linking file is included",
            Self::IdsFromCode => "code or a template may add ids to the linked page",
            Self::ScriptRoute => "the fragment is a route for the page's script",
            Self::OtherApp => "Obsidian cannot follow it, and the vault's site or other app may",
            Self::NotInBuild => "the built page does not show the link",
            Self::ChangedPage => "the linked page has changed since the build",
            Self::NotANote => {
                "the path names a folder or hidden file, which Obsidian does not open"
            }
        })
    }
}
