//! Signs that a site's content lives in a headless CMS. No value of a `.env` file is ever kept.

use canonry_project::{Project, Tree};
use canonry_syntax::text::RelPath;
use canonry_syntax::{DataFormat, Value};

pub struct Cms {
    /// As `details.cms` gives it.
    pub id: &'static str,
    pub name: &'static str,
    is_sign: fn(&Tree, &RelPath) -> bool,
}

static SYSTEMS: [Cms; 3] = [
    Cms {
        id: "contentful",
        name: "Contentful",
        is_sign: |tree, file| {
            file.name().starts_with(".env")
                && tree.read(file).is_ok_and(|text| text.contains("CONTENTFUL_SPACE_ID"))
        },
    },
    Cms { id: "sanity", name: "Sanity", is_sign: |_, file| file.stem() == "sanity.config" },
    Cms {
        id: "strapi",
        name: "Strapi",
        is_sign: |tree, file| file.name() == "package.json" && depends_on(tree, file, "strapi"),
    },
];

/// Looks at the project root and beside each site's config.
pub fn detect(project: &Project) -> Option<&'static Cms> {
    let site_roots = project.sites.all().iter().map(|site| site.root.clone());
    std::iter::once(RelPath::root()).chain(site_roots).find_map(|folder| {
        let entries = project.tree.list(&folder);
        SYSTEMS.iter().find(|cms| entries.iter().any(|it| (cms.is_sign)(&project.tree, &it.path)))
    })
}

fn depends_on(tree: &Tree, package: &RelPath, name: &str) -> bool {
    let text = tree.read(package).unwrap_or_default();
    Value::parse(DataFormat::Json, &text).is_ok_and(|package| {
        let lists = ["dependencies", "devDependencies"].iter().filter_map(|key| package.get(key));
        lists.flat_map(Value::entries).any(|dependency| dependency.key.contains(name))
    })
}
