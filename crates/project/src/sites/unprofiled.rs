//! Generators that are known by their config, and no more. Their sites are named, and get only the
//! verdicts that hold under any renderer.

use canonry_syntax::Dialect;
use canonry_syntax::text::RelPath;

use super::profile::{Profile, by_name};
use super::routes::route_by_path;
use super::{Conventions, Page, Request, Site, SiteMap, Step, Uncertainty};
use crate::outline::Forms;
use crate::{Project, Tree};

struct Generator {
    profile: Profile,
    /// A word that its config has, where the name alone is any tool's.
    sign: &'static str,
    /// Where it usually has its pages; the first that has Markdown is taken.
    sources: &'static [&'static str],
}

const fn row(
    name: &'static str,
    configs: &'static [&'static str],
    sign: &'static str,
    sources: &'static [&'static str],
) -> Generator {
    let profile = Profile {
        name,
        configs,
        confirm: by_name,
        dialect: Dialect { expands_templates: true, heading_ids: true, ..Dialect::GITHUB },
        conventions: Conventions::RENDERED_BY_CODE,
        forms: Forms::NONE,
        configure: |_, _| {},
        survey,
        source_step,
    };
    Generator { profile, sign, sources }
}

static GENERATORS: [Generator; 27] = [
    row("bookdown", &["_bookdown.yml"], "", &[""]),
    row("bridgetown", &["bridgetown.config.yml"], "", &["src"]),
    row("cobalt", &["_cobalt.yml"], "", &[""]),
    row("docs-builder", &["docset.yml"], "toc", &[""]),
    row("doctave", &["doctave.yaml"], "", &["docs"]),
    row("documenter", &["make.jl"], "Documenter", &["src"]),
    row("docz", &["doczrc.js"], "", &["docs", "src"]),
    row("dumi", &[".dumirc.*"], "", &["docs"]),
    row("fern", &["fern.config.json"], "", &[""]),
    row("gridsome", &["gridsome.config.*"], "", &["content", "docs", "blog"]),
    row("hakyll", &["site.hs"], "Hakyll", &[""]),
    row("jupyter-book", &["_toc.yml"], "root", &[""]),
    row("lume", &["_config.ts", "_config.js"], "lume", &["src", ""]),
    row("marmite", &["marmite.yaml"], "", &["content"]),
    row("middleman", &["config.rb"], "activate", &["source"]),
    row("mystmd", &["myst.yml"], "", &[""]),
    row("nanoc", &["nanoc.yaml"], "", &["content"]),
    row("nikola", &["conf.py"], "BLOG_TITLE", &["posts", "pages"]),
    row("observable", &["observablehq.config.*"], "", &["src", "docs"]),
    row("pelican", &["pelicanconf.py"], "", &["content"]),
    row("react-static", &["static.config.js"], "getRoutes", &["docs", "content"]),
    row("retype", &["retype.yml", "retype.yaml"], "", &["docs", ""]),
    row("rspress", &["rspress.config.*"], "", &["docs", "src"]),
    row("sveltekit", &["svelte.config.*"], "mdsvex", &["src"]),
    row("vocs", &["vocs.config.*"], "", &["docs/pages", "src/pages", "pages"]),
    row("writerside", &["writerside.cfg"], "", &["topics"]),
    row("zine", &["zine.ziggy"], "", &["content"]),
];

/// At the root of a site, these are read on the code host.
const REPOSITORY_FILES: &str = "/{README,CONTRIBUTING,CODE_OF_CONDUCT,SECURITY,CHANGELOG,LICENSE}*";

/// `sites` and those of these generators, sorted by root. A profile has the first claim to a folder.
pub(super) fn added_to(mut sites: Vec<Site>, tree: &Tree) -> Vec<Site> {
    const KINDS: &[&str] =
        &["yml", "yaml", "json", "js", "mjs", "ts", "mts", "py", "rb", "jl", "hs", "cfg", "ziggy"];
    for config in tree.files().iter().filter(|file| file.has_extension(KINDS)) {
        for generator in &GENERATORS {
            if let Some((root, _)) = generator.profile.root_for(config)
                && let Some(folder) = generator.pages_folder(tree, &root, config)
                && !sites.iter().any(|it| it.root == root || it.source_of(&folder).is_some())
            {
                // Its settings are never read, so they need not parse.
                let mut site = Site::new(&generator.profile, root, RelPath::root(), tree);
                if folder == site.root {
                    site.exclude(&[REPOSITORY_FILES.to_owned()]);
                }
                (site.config, site.sources, site.base) = (config.clone(), vec![folder], None);
                site.uncertainty = Some(Uncertainty::NoProfile);
                sites.push(site);
            }
        }
    }
    sites.sort_by(|a, b| a.root.cmp(&b.root));
    sites
}

impl Generator {
    fn pages_folder(&self, tree: &Tree, root: &RelPath, config: &RelPath) -> Option<RelPath> {
        if !self.sign.is_empty() && !tree.read_code(config).ok()?.contains(self.sign) {
            return None;
        }
        let mut folders = self.sources.iter().map(|folder| root.join(folder));
        folders.find(|folder| tree.files_under(folder).iter().any(RelPath::is_markdown))
    }
}

/// The URLs are those that most generators would give, and serve to tell a link's likely target.
fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    for folder in &site.sources {
        for (path, rest, _) in map.markdown_in(project, folder) {
            map.add(Page {
                is_open: true,
                is_listed: true,
                ..Page::new(path, route_by_path(rest))
            });
        }
        for served in
            [folder.join("public"), site.path("public"), site.path("static"), folder.clone()]
        {
            map.mount(served, "");
        }
    }
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    request.file_or_unchanged(request.file_beside())
}
