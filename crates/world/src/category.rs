//! The eight top-level folders of a structured world.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Characters,
    Settlements,
    Items,
    Creatures,
    Organizations,
    Concepts,
    History,
    Geography,
}

impl Category {
    pub const ALL: [Self; 8] = [
        Self::Characters,
        Self::Settlements,
        Self::Items,
        Self::Creatures,
        Self::Organizations,
        Self::Concepts,
        Self::History,
        Self::Geography,
    ];

    /// In any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|category| category.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        self.name_and_tag().0
    }

    /// The tag that its notes and templates carry.
    pub fn tag(self) -> &'static str {
        self.name_and_tag().1
    }

    fn name_and_tag(self) -> (&'static str, &'static str) {
        match self {
            Self::Characters => ("Characters", "character"),
            Self::Settlements => ("Settlements", "settlement"),
            Self::Items => ("Items", "item"),
            Self::Creatures => ("Creatures", "creature"),
            Self::Organizations => ("Organizations", "organization"),
            Self::Concepts => ("Concepts", "concept"),
            Self::History => ("History", "history"),
            Self::Geography => ("Geography", "geography"),
        }
    }
}
