//! A system as the report shows it: how pressing it is, and what waits for it.

use canonry_game::Systems;
use canonry_syntax::text::RelPath;

use crate::words::{Lexicon, Milestone, Role, Token};

#[derive(Clone, Debug, Default)]
pub struct System {
    pub name: String,
    /// As the index writes it.
    pub priority: Option<String>,
    pub milestone: Milestone,
    /// The names of the systems that depend on this one.
    pub blocks: Vec<String>,
    /// Its place in the index; `None` if it is not listed.
    pub position: Option<usize>,
}

impl System {
    /// The system that a GDD describes. One that the index does not list is named by its title.
    pub fn of(gdd: &RelPath, title: Option<&str>, systems: &Systems, lexicon: &Lexicon) -> Self {
        let Some(position) = systems.of(gdd, title) else {
            return Self::unlisted(title.unwrap_or(gdd.stem()));
        };
        let listed = &systems.all[position];
        let priority = lexicon.tokens(listed.priority.as_deref().unwrap_or_default());
        Self {
            name: listed.name.clone(),
            priority: listed.priority.clone(),
            milestone: priority.iter().find_map(milestone).unwrap_or_default(),
            blocks: listed.dependents.iter().map(|&at| systems.all[at].name.clone()).collect(),
            position: Some(position),
        }
    }

    pub fn unlisted(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn is_due_first(&self) -> bool {
        matches!(self.milestone, Milestone::Mvp | Milestone::VerticalSlice)
    }
}

fn milestone(word: &Token) -> Option<Milestone> {
    if word.is(Role::Pressing) { Some(Milestone::VerticalSlice) } else { word.meaning.milestone }
}

/// The one system that the user asked for.
pub struct Selection {
    pub system: Option<usize>,
    pub gdd: Option<RelPath>,
}

impl Selection {
    pub fn holds(&self, system: &System, gdd: &RelPath) -> bool {
        self.system.is_some() && self.system == system.position || self.gdd.as_ref() == Some(gdd)
    }
}
