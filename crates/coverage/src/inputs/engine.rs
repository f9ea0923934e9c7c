//! The game's engine and code root, and which folders can hold its content.

use canonry_project::Project;
use canonry_syntax::Value;
use canonry_syntax::text::RelPath;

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

/// At the top of the project, or of the engine's project within it.
const SKIPPED_AT_TOP: &str = "design docs production tools build dist target library temp packages \
    projectsettings saved intermediate binaries";
const SKIPPED_ANYWHERE: &str = "prototypes test tests addons plugins node_modules thirdparty \
    editor examples samples templates archive ui hud art sprites textures icons materials \
    animations audio sfx music vfx fx shaders fonts locale locales localization i18n";

pub struct EngineFolders {
    pub engine: Option<&'static Engine>,
    pub code_root: Option<&'static str>,
    /// The folders that hold an engine's project.
    tops: Vec<String>,
}

impl EngineFolders {
    /// `settings` are the project's settings files, the one that prevails first.
    pub fn detect(project: &Project, settings: &[Option<&Value>]) -> Self {
        let mut layout = Self { engine: None, code_root: None, tops: Vec::new() };
        let marked: Vec<(&Engine, &str)> = (project.tree.files().iter())
            .filter_map(marked_project)
            .filter(|(_, top)| layout.searches(top))
            .collect();
        layout.tops = marked.iter().map(|&(_, top)| top.to_owned()).collect();
        layout.engine = (settings.iter().flatten())
            .find_map(|file| named_in(file.at(&["engine", "name"])?.as_str()?))
            .or_else(|| preferred(project))
            .or_else(|| marked.iter().min_by_key(|(_, top)| top.len()).map(|&(engine, _)| engine));
        layout.code_root = layout.engine.map(|engine| engine.code_root).or_else(|| {
            let roots = ENGINES.iter().map(|engine| engine.code_root);
            let mut present = roots.filter(|root| project.tree.folder(root).is_some());
            present.next().filter(|_| present.next().is_none())
        });
        layout
    }

    /// Whether built content is looked for in `folder`.
    pub fn searches(&self, folder: &str) -> bool {
        let lists = |list: &str, name: &str| list.split(' ').any(|x| x.eq_ignore_ascii_case(name));
        RelPath::new(folder).ancestors().filter(|path| !path.is_empty()).all(|path| {
            let (above, name) = path.rsplit_once('/').unwrap_or(("", path));
            let at_top = above.is_empty() || self.tops.iter().any(|top| top == above);
            !(lists(SKIPPED_ANYWHERE, name) || at_top && lists(SKIPPED_AT_TOP, name))
        })
    }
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
