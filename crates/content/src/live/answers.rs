//! What a server answered, and why an answer is no verdict.

use std::collections::BTreeMap;

use canonry_project::probe::{Answer, Reply};
use url::Url;

use super::remote::Remote;

pub type Answered<'r> = (&'r Remote, Url, Answer);

/// The reasons for silence, by URL.
#[derive(Default)]
pub struct Silences(pub BTreeMap<String, String>);

impl Silences {
    pub fn add(&mut self, url: &Url, answer: &Answer) {
        self.0.insert(shown(url), describe(answer));
    }
}

/// Why an answer gave no verdict or no page.
pub fn describe(answer: &Answer) -> String {
    match answer {
        Ok(Reply { status: 200..300, .. }) => "no HTML page".to_owned(),
        Ok(reply) => format!("status {}", reply.status),
        Err(silence) => silence.to_string(),
    }
}

/// The URL as it was asked for, and without any credentials.
pub fn shown(url: &Url) -> String {
    let mut url = url.clone();
    url.set_fragment(None);
    _ = (url.set_username(""), url.set_password(None));
    url.into()
}
