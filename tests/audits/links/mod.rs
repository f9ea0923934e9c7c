//! Small sites in, verdicts out. In most fixtures a line's own words say what is expected of it.

mod built;
mod docs_sites;
mod findings;
mod generic;
mod hugo;
mod jekyll;
mod more_generators;
mod navigation;
mod orphans;
mod own_urls;
mod routed_sites;
mod shared_text;
mod uncertain;

use crate::testing::{Sandbox, check};

type Files<'a> = &'a [(&'a str, &'a str)];

const LINK_RULES: &str =
    "link-internal-broken,link-anchor-broken,img-path-broken,img-path-relative-risk";

/// Asserts that just the lines with `BAD` have a finding, and just those with `MAYBE` are unknown.
#[track_caller]
fn verdicts(files: Files) {
    let marked = |mark: &str| {
        let lines =
            files.iter().flat_map(|(path, text)| (1..).zip(text.lines()).map(move |it| (path, it)));
        let lines = lines.filter(|(_, (_, line))| line.contains(mark));
        let mut places: Vec<String> =
            lines.map(|(path, (number, _))| format!("{path}:{number}")).collect();
        places.sort();
        places
    };
    let command = format!("content --select {LINK_RULES}");
    let output = check(&command, files);
    let place = |line: &str| line.split(':').take(2).collect::<Vec<_>>().join(":");
    let mut found: Vec<String> = output.lines().map(place).collect();
    found.sort();
    assert_eq!(found, marked("BAD"), "{output}");
    let report = Sandbox::new(files).json(&command);
    assert_eq!(
        report["audits"][0]["details"]["links"]["unknown"],
        marked("MAYBE").len(),
        "unknown links"
    );
}
