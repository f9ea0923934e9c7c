//! What is audited: the design in whichever layout it has, and the engine's folders.

mod engine;
mod systems;

use canonry_game::studio::{self, INDEX, Index};
use canonry_game::{Blueprint, Layout, plain, unikit};
use canonry_project::Project;

pub use engine::EngineFolders;
pub use systems::{Selection, System};

const GDDS: &str = "design/gdd/*.md";

pub struct Design {
    pub blueprint: Blueprint,
    /// The files that must be there and are not.
    pub missing: Vec<&'static str>,
    /// Why it cannot be audited, if it cannot.
    pub problems: Vec<String>,
}

impl Design {
    /// `None` if the project has no design in any layout. The `documents` that the settings name
    /// are read beside those of a layout. `root` is where they say that a workspace is.
    pub fn find(
        project: &Project,
        documents: &[String],
        root: Option<&str>,
    ) -> anyhow::Result<Option<Self>> {
        let named = plain::blueprint(project, documents)?;
        let mut design = if project.tree.file(INDEX).is_some() {
            Self::of_studio(project)
        } else if let Some(path) = unikit::find_registry(project, root)?
            && !project.is_excluded(&path)
        {
            let refused = |why| format!("`{}` could not be read: {why}", project.display(&path));
            Self::new(Layout::Unikit, unikit::blueprint(project, &path).map_err(refused))
        } else if !documents.is_empty() {
            Self::new(Layout::Plain, Ok(Blueprint::empty(Layout::Plain)))
        } else {
            return Ok(None);
        };
        if named.documents.is_empty() && !documents.is_empty() {
            design.problems.push("`documents` under [coverage] names no Markdown file".to_owned());
        }
        let all = &mut design.blueprint.documents;
        all.extend(named.documents);
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all.dedup_by(|a, b| a.0 == b.0);
        if design.blueprint.layout == Layout::Studio {
            design.need_gdds();
        }
        Ok(Some(design))
    }

    /// What a project without a design lacks for the layout that is commonest.
    pub fn absent(project: &Project) -> Self {
        let mut design =
            Self::new(Layout::Studio, Ok(studio::blueprint(project, Index::default())));
        design.lack(INDEX, "`/map-systems` makes it; or name `documents` under [coverage]");
        design.need_gdds();
        design
    }

    fn new(layout: Layout, read: Result<Blueprint, String>) -> Self {
        let (blueprint, problems) = match read {
            Ok(blueprint) => (blueprint, Vec::new()),
            Err(problem) => (Blueprint::empty(layout), vec![problem]),
        };
        Self { blueprint, missing: Vec::new(), problems }
    }

    fn of_studio(project: &Project) -> Self {
        let index =
            Index::read(project).map_err(|why| format!("`{INDEX}` could not be read: {why}"));
        Self::new(Layout::Studio, index.map(|index| studio::blueprint(project, index)))
    }

    fn need_gdds(&mut self) {
        let is_refused = self.missing.is_empty() && !self.problems.is_empty();
        if self.blueprint.documents.is_empty() && self.blueprint.pieces.is_empty() && !is_refused {
            self.lack(GDDS, "`/design-system` makes it");
        }
    }

    fn lack(&mut self, input: &'static str, remedy: &str) {
        self.missing.push(input);
        self.problems.push(format!("there is no `{input}` ({remedy})"));
    }
}
