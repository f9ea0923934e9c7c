//! What a host does for a built site beyond serving its files.

use canonry_syntax::text::RelPath;

use super::data::data_or_nothing;
use super::hosts::{listed_patterns, rule_patterns};
use super::pattern::{Patterns, redirected};
use crate::Project;

pub(crate) struct HostRules {
    redirects: Patterns<()>,
    /// It ignores letter case and a final slash.
    pub is_tolerant: bool,
}

impl HostRules {
    /// A generator's own redirects are left out, since its build has a page or a rule for each.
    pub fn of(project: &Project, built: &RelPath) -> Self {
        let tree = &project.tree;
        let mut rules = Self { redirects: Patterns::default(), is_tolerant: false };
        let mut folders = vec![RelPath::root()];
        folders.extend(project.sites.all().iter().map(|site| site.root.clone()));
        folders.extend(built.ancestors().map(RelPath::new).filter(|it| !it.starts_with("..")));
        folders.sort_unstable();
        folders.dedup();
        for folder in &folders {
            for (name, key) in [("netlify.toml", "from"), ("vercel.json", "source")] {
                let data = data_or_nothing(tree, &folder.join(name));
                rules.add(rule_patterns(&data, key));
            }
            rules.is_tolerant |= tree.file(&folder.join("netlify.toml")).is_some();
        }
        if let Ok(list) = tree.files_view().read(&built.join("_redirects")) {
            rules.add(listed_patterns(&list.text));
        }
        rules
    }

    fn add<'p>(&mut self, patterns: impl Iterator<Item = &'p str>) {
        for pattern in patterns.filter_map(redirected) {
            self.redirects.insert(&pattern, ());
        }
    }

    pub fn redirects(&self, url: &str) -> bool {
        self.redirects.covers(url)
    }
}
