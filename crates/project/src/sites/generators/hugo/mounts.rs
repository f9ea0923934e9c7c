//! The folders that make up a Hugo site's content, static files and assets.

use canonry_syntax::Value;
use canonry_syntax::text::RelPath;

use crate::Tree;
use crate::sites::Site;
use crate::sites::data::{data_or_nothing, field, texts};

#[derive(Clone)]
pub struct Mount {
    /// A folder or a file.
    pub source: RelPath,
    /// Below `content`, `static` or `assets`.
    pub target: String,
    pub language: Option<String>,
    /// The versions of the content that it is for, as globs; the default one if there are none.
    pub versions: Vec<String>,
    /// It is the site's own, and not a theme's or a module's.
    pub is_own: bool,
}

/// A theme or an imported module.
pub struct Module {
    /// `None` if it is not on disk.
    pub folder: Option<RelPath>,
    /// The mounts that the import or the module's own config declares.
    pub mounts: Value,
}

impl Mount {
    fn plain(source: RelPath, language: Option<String>) -> Self {
        Self { source, target: String::new(), language, versions: Vec::new(), is_own: true }
    }
}

pub fn modules(site: &Site, tree: &Tree) -> Vec<Module> {
    let themes = texts(site.setting(&["theme"])).map(|name| (name, None));
    let imports = site.setting(&["module", "imports"]).items().iter();
    let imports =
        imports.filter_map(|it| Some((field(it, "path").as_str()?, it.get_any_case("mounts"))));
    let module = |(name, mounts): (&str, Option<&Value>)| {
        let homes = [site.folder(&["themesDir"], "themes"), site.path("_vendor")];
        let mut folders = homes.iter().filter_map(|home| tree.folder(&home.resolve(name)?));
        let folder = folders.find(|folder| !tree.list(folder).is_empty());
        let own_mounts = || {
            let names = ["hugo.toml", "hugo.yaml", "config.toml", "config.yaml"];
            let mut configs = folder.iter().flat_map(|at| names.map(|name| at.join(name)));
            let config = configs.find_map(|path| tree.file(&path)).unwrap_or_default();
            field(field(&data_or_nothing(tree, &config), "module"), "mounts").clone()
        };
        Module { mounts: mounts.cloned().unwrap_or_else(own_mounts), folder }
    };
    themes.chain(imports).filter(|(name, _)| !name.is_empty()).map(module).collect()
}

/// What is mounted into `component`, the site's own first.
pub fn mounts(site: &Site, modules: &[Module], component: &str) -> Vec<Mount> {
    let mut mounts = declared_mounts(site.setting(&["module", "mounts"]), &site.root, component);
    if mounts.is_empty() {
        mounts = default_mounts(site, component);
    }
    for (folder, module) in modules.iter().filter_map(|it| Some((it.folder.as_ref()?, it))) {
        let mut more = declared_mounts(&module.mounts, folder, component);
        if more.is_empty() {
            more.push(Mount::plain(folder.join(component), None));
        }
        mounts.extend(more.into_iter().map(|mount| Mount { is_own: false, ..mount }));
    }
    mounts
}

pub fn declared_mounts(declared: &Value, root: &RelPath, component: &str) -> Vec<Mount> {
    let mount = |mount: &Value| {
        let target = RelPath::new(field(mount, "target").as_str()?.trim_matches('/'));
        let matrix = mount.at(&["sites", "matrix", "languages"]).and_then(|it| texts(it).next());
        let language = field(mount, "lang").as_str().or(matrix).filter(|code| !code.contains('*'));
        Some(Mount {
            source: root.resolve(field(mount, "source").as_str()?)?,
            target: target.below(component)?.to_owned(),
            language: language.map(str::to_lowercase),
            versions: mount
                .at(&["sites", "matrix", "versions"])
                .into_iter()
                .flat_map(texts)
                .map(str::to_owned)
                .collect(),
            is_own: true,
        })
    };
    declared.items().iter().filter_map(mount).collect()
}

/// Each language's own folder, and the shared one unless no language needs it.
fn default_mounts(site: &Site, component: &str) -> Vec<Mount> {
    let key = format!("{}Dir", component.trim_end_matches('s'));
    let mut mounts = Vec::new();
    let mut needs_shared = site.languages.is_empty() || component != "content";
    for language in &site.languages {
        let own = site.setting(&["languages", language, &key]);
        mounts.extend(
            texts(own).map(|folder| Mount::plain(site.path(folder), Some(language.clone()))),
        );
        needs_shared |= own.is_blank();
    }
    let mut shared: Vec<RelPath> = texts(site.setting(&[&key])).map(|it| site.path(it)).collect();
    if shared.is_empty() {
        shared.push(site.path(component));
    }
    shared.retain(|folder| needs_shared && mounts.iter().all(|own| own.source != *folder));
    mounts.extend(shared.into_iter().map(|folder| Mount::plain(folder, None)));
    mounts
}
