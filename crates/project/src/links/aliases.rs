//! Paths that start with an alias of the bundler, such as `@/` or `~/`.

use std::sync::Arc;

use canonry_syntax::Value;
use canonry_syntax::text::RelPath;

use super::{Origin, Resolver};
use crate::sites::read_data;

impl Resolver<'_> {
    /// The file that an aliased path most likely means, with one of `endings` added.
    pub(super) fn aliased(&self, origin: &Origin, path: &str, endings: &[&str]) -> Option<RelPath> {
        let mut above = origin.file.ancestors().skip(1).map(RelPath::new);
        let configured = above.find_map(|folder| Some((self.compiler_options(&folder)?, folder)));
        let mut candidates = configured
            .as_ref()
            .map_or(Vec::new(), |(options, folder)| mapped(options, folder, path));
        let root = origin
            .on
            .map(|on| on.map.site.root.clone())
            .or(configured.map(|it| it.1))
            .unwrap_or_default();
        let rests = [path.split_once('/').map(|(_, rest)| rest), path.get(1..)];
        for rest in rests.into_iter().flatten() {
            candidates.extend(root.join("src").resolve(rest).into_iter().chain(root.resolve(rest)));
        }
        self.first_file(candidates, endings)
    }

    pub(super) fn first_file(
        &self,
        paths: impl IntoIterator<Item = RelPath>,
        endings: &[&str],
    ) -> Option<RelPath> {
        let file = |path: RelPath| {
            endings.iter().find_map(|it| self.project.tree.file(&[&path, *it].concat()))
        };
        paths.into_iter().find_map(file)
    }

    fn compiler_options(&self, folder: &RelPath) -> Option<Arc<Value>> {
        let tree = &self.project.tree;
        self.compiler_options.get(folder, || {
            let config = ["tsconfig.json", "jsconfig.json"]
                .iter()
                .find_map(|it| tree.file(&folder.join(it)))?;
            read_data(tree, &config).ok()?.get("compilerOptions").cloned().map(Arc::new)
        })
    }
}

/// Where the `paths` of a TypeScript config in `folder` send `path`.
fn mapped(options: &Value, folder: &RelPath, path: &str) -> Vec<RelPath> {
    let base = folder.resolve(options.get("baseUrl").and_then(Value::as_str).unwrap_or_default());
    let mut paths = Vec::new();
    for alias in options.get("paths").map_or(&[][..], Value::entries) {
        let (before, after) = alias.key.split_once('*').unwrap_or((&alias.key, ""));
        if let Some(rest) = path.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)) {
            let targets = alias.value.items().iter().filter_map(Value::as_str);
            paths.extend(
                targets.filter_map(|target| base.as_ref()?.resolve(&target.replace('*', rest))),
            );
        }
    }
    paths
}
