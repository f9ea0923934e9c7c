//! Files in, findings out. Most tests are a list of passages that must fire, and of look-alikes.

mod debris;
mod discovery;
mod encoding;
mod markdown;
mod pages;
mod rendering;
mod reports;
mod spelling;
mod verbatim;
mod wording;

use crate::testing::{check, fixed};

const HUGO: (&str, &str) = ("hugo.toml", "baseURL = \"https://www.harbor.example/\"\n");
const MKDOCS: (&str, &str) = ("mkdocs.yml", "site_name: Harbor\ndocs_dir: content\n");
const JEKYLL: (&str, &str) = ("_config.yml", "url: https://harbor.example\n");

/// One rule, tried on many passages at once, each in a page of its own.
struct Trial<'a> {
    rule: &'a str,
    extension: &'a str,
    options: &'a str,
    beside: &'a [(&'a str, &'a str)],
}

fn rule(name: &str) -> Trial<'_> {
    Trial { rule: name, extension: "md", options: "", beside: &[] }
}

impl<'a> Trial<'a> {
    fn in_a(self, extension: &'a str) -> Self {
        Self { extension, ..self }
    }

    fn with(self, options: &'a str) -> Self {
        Self { options, ..self }
    }

    fn beside(self, files: &'a [(&'a str, &'a str)]) -> Self {
        Self { beside: files, ..self }
    }

    #[track_caller]
    fn fires_on(self, passages: &[&str]) -> Self {
        self.finds(1, passages)
    }

    #[track_caller]
    fn spares(self, passages: &[&str]) -> Self {
        self.finds(0, passages)
    }

    #[track_caller]
    fn finds(self, count: usize, passages: &[&str]) -> Self {
        let page =
            |(index, text)| (format!("content/p{index}.{}", self.extension), format!("{text}\n"));
        let pages: Vec<(String, String)> = passages.iter().enumerate().map(page).collect();
        let mut files: Vec<(&str, &str)> =
            pages.iter().map(|(path, it)| (&**path, &**it)).collect();
        files.extend(self.beside);
        let found = check(&format!("content --select {} {}", self.rule, self.options), &files);
        let wrong = pages.iter().filter(|(path, _)| {
            found.lines().filter(|line| line.starts_with(&format!("{path}:"))).count() != count
        });
        let wrong: Vec<&String> = wrong.map(|(_, text)| text).collect();
        assert!(wrong.is_empty(), "{} should fire {count} times on {wrong:#?}\n{found}", self.rule);
        self
    }

    /// With the fixes for review too.
    #[track_caller]
    fn mends(self, pairs: &[(&str, &str)]) -> Self {
        for (before, after) in pairs {
            let (path, text) = (format!("content/p.{}", self.extension), format!("{before}\n"));
            let files = [&[(&*path, &*text)], self.beside].concat();
            assert_eq!(fixed(self.rule, &files), format!("{after}\n"));
        }
        self
    }

    /// The safety of the one finding's fix on each passage.
    #[track_caller]
    fn offers(self, safety: Option<&str>, passages: &[&str]) -> Self {
        for passage in passages {
            let sandbox = crate::testing::Sandbox::new(self.beside);
            sandbox.write(&format!("content/p.{}", self.extension), format!("{passage}\n"));
            let report = sandbox.json(&format!("content --select {}", self.rule));
            let findings = report["audits"][0]["findings"].as_array().unwrap();
            assert_eq!(findings.len(), 1, "{passage:?}");
            assert_eq!(findings[0]["fix"]["safety"].as_str(), safety, "{passage:?}");
        }
        self
    }
}
