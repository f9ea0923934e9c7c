//! One page of a site, and what else can answer a URL.

use canonry_syntax::text::RelPath;

#[derive(Clone, Default)]
pub struct Page {
    /// `None` for a page that the generator makes, such as a list.
    pub source: Option<RelPath>,
    /// [`ANY`] stands for what only a build can tell; empty if nothing is known.
    pub url: String,
    /// The path by which the generator knows it, which its translations share.
    pub name: RelPath,
    /// `None` on most sites, which have one language.
    pub(in crate::sites) locale: Option<Box<Locale>>,
    pub state: State,
    /// Code makes its URL, so `url` is a guess.
    pub is_guessed: bool,
    /// Code or templates write its content, so it may have any id.
    pub is_open: bool,
    /// The generator's navigation leads to it.
    pub is_listed: bool,
}

#[derive(Clone)]
pub(in crate::sites) struct Locale {
    language: String,
    prefix: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Published,
    Draft,
    /// The build passes it over, for a reason that completes "the file …".
    Unbuilt(&'static str),
    /// The build makes no page of it, so it is read on the code host.
    Raw,
}

/// What answers a URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Served {
    Page(usize),
    File(RelPath),
    /// A redirect, or a page that is known to exist and no more.
    Something,
}

impl Page {
    pub(in crate::sites) fn new(source: &RelPath, url: String) -> Self {
        Self { source: Some(source.clone()), name: source.clone(), url, ..Self::default() }
    }

    pub(in crate::sites) fn draft_if(self, is_draft: bool) -> Self {
        if is_draft && self.state == State::Published {
            Self { state: State::Draft, ..self }
        } else {
            self
        }
    }

    pub(in crate::sites) fn listed_if(self, is_listed: bool) -> Self {
        Self { is_listed, ..self }
    }

    pub(in crate::sites) fn in_language(self, language: &str, prefix: &str) -> Self {
        if language.is_empty() && prefix.is_empty() {
            return self;
        }
        let locale = Locale { language: language.to_owned(), prefix: prefix.to_owned() };
        Self { locale: Some(Box::new(locale)), ..self }
    }

    pub fn language(&self) -> &str {
        self.locale.as_ref().map_or("", |locale| &locale.language)
    }

    /// What the URLs of its language start with, such as `/de`.
    pub fn language_prefix(&self) -> &str {
        self.locale.as_ref().map_or("", |locale| &locale.prefix)
    }

    pub fn is_built(&self) -> bool {
        matches!(self.state, State::Published | State::Draft)
    }
}
