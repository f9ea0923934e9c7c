//! The game's engine and code root, and which folders can hold its content.

use canonry_project::Project;
use canonry_syntax::Value;
use canonry_syntax::text::RelPath;
use regex::regex;

pub struct Engine {
    pub name: &'static str,
    code_root: &'static str,
    /// How the path of the file that marks such a project ends.
    marker: &'static str,
}

static ENGINES: [Engine; 3] = [
    Engine { name: "godot", code_root: "src", marker: "project.godot" },
    Engine { name: "unity", code_root: "Assets", marker: "ProjectSettings/ProjectVersion.txt" },
    Engine { name: "unreal", code_root: "Source", marker: ".uproject" },
];

const PREFERENCES: &str = ".claude/docs/technical-preferences.md";

/// What is not the game's own, or not a part of it: at the top of the project or of the engine's
/// project within it, and anywhere.
const FOREIGN_AT_TOP: &str = "design docs production tools build dist target library temp \
    projectsettings saved intermediate binaries website coverage";
const FOREIGN_ANYWHERE: &str = "prototype prototypes test tests __tests__ addons plugins \
    node_modules thirdparty third_party vendor editor examples samples templates archive _recovery";
/// The game's own, but no home of content.
const WITHOUT_CONTENT: &str = "ui hud art sprites textures icons materials animations audio sfx \
    music vfx fx shaders fonts locale locales localization i18n";

pub struct EngineFolders {
    pub engine: Option<&'static Engine>,
    pub code_root: Option<&'static str>,
    /// The folders that hold an engine's project.
    tops: Vec<String>,
}

impl EngineFolders {
    /// `settings` are the project's settings files, the one that prevails first.
    pub fn detect(project: &Project, settings: &[Option<&Value>]) -> Self {
        let mut folders = Self { engine: None, code_root: None, tops: Vec::new() };
        let marked: Vec<(&Engine, &str)> = (project.tree.files().iter())
            .filter_map(marked_project)
            .filter(|(_, top)| folders.searches(top))
            .collect();
        folders.tops = marked.iter().map(|&(_, top)| top.to_owned()).collect();
        folders.engine = (settings.iter().flatten())
            .find_map(|file| named_in(file.at(&["engine", "name"])?.as_str()?))
            .or_else(|| preferred(project))
            .or_else(|| marked.iter().min_by_key(|(_, top)| top.len()).map(|&(engine, _)| engine));
        folders.code_root = folders.engine.map(|engine| engine.code_root).or_else(|| {
            let roots = ENGINES.iter().map(|engine| engine.code_root);
            let mut present = roots.filter(|root| project.tree.folder(root).is_some());
            present.next().filter(|_| present.next().is_none())
        });
        folders
    }

    /// Whether built content is looked for in `folder`.
    pub fn searches(&self, folder: &str) -> bool {
        self.is_own(folder) && !folder.split('/').any(|name| lists(WITHOUT_CONTENT, name))
    }

    /// The files that the game is made of.
    pub fn own_files<'p>(&self, project: &'p Project) -> Vec<&'p RelPath> {
        let is_aside = regex!(r"[._](?:test|spec|min|d)$|^test_|[a-z]Tests?$");
        let neighbours = project.tree.files().chunk_by(|a, b| a.folder() == b.folder());
        let own = neighbours.filter(|paths| self.is_own(paths[0].folder())).flatten();
        own.filter(|path| !is_aside.is_match(path.stem())).collect()
    }

    fn is_own(&self, folder: &str) -> bool {
        RelPath::new(folder).ancestors().filter(|path| !path.is_empty()).all(|path| {
            let (above, name) = path.rsplit_once('/').unwrap_or(("", path));
            let at_top = above.is_empty() || self.tops.iter().any(|top| top == above);
            // Unity's `Packages` are bought, and the `packages` of a web game are the game.
            let is_foreign_at_top = lists(FOREIGN_AT_TOP, name) || name == "Packages";
            !(name.starts_with('.') || lists(FOREIGN_ANYWHERE, name) || at_top && is_foreign_at_top)
        })
    }
}

fn lists(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(name))
}

/// The engine that `path` is the marker of, and the folder of that project.
fn marked_project(path: &RelPath) -> Option<(&'static Engine, &str)> {
    ENGINES.iter().find_map(|engine| {
        let before = path.strip_suffix(engine.marker)?;
        Some((engine, before.rsplit_once('/').map_or("", |(top, _)| top)))
    })
}

/// The engine that `text` names first.
fn named_in(text: &str) -> Option<&'static Engine> {
    let text = text.to_lowercase();
    let named = ENGINES.iter().filter_map(|engine| Some((text.find(engine.name)?, engine)));
    named.min_by_key(|&(at, _)| at).map(|(_, engine)| engine)
}

fn preferred(project: &Project) -> Option<&'static Engine> {
    let text = project.tree.read(&project.tree.file(PREFERENCES)?).ok()?;
    let (_, value) = text.lines().filter_map(|line| line.split_once(':')).find(|(label, _)| {
        label.trim_matches(|c: char| !c.is_alphabetic()).eq_ignore_ascii_case("engine")
    })?;
    named_in(value).filter(|_| !value.contains("[TO BE CONFIGURED"))
}
