//! The shape of a language's table. The grammar asks what role a word plays, never which word it
//! is, so another language is another table in [`super::LANGUAGES`].

use super::ContentType;

/// Each string is a list of words and phrases, parted by commas. Case and accents do not matter.
pub struct Language {
    /// In the singular.
    pub nouns: &'static [(ContentType, Usage, &'static str)],
    pub plural: fn(&str) -> String,
    /// Tens and units combine by themselves.
    pub numbers: &'static [(u32, &'static str)],
    pub milestones: &'static [(Milestone, &'static str)],
    pub words: &'static [(Role, &'static str)],
    /// Words that also play their role in each of their `inflections`.
    pub inflected: &'static [(Role, &'static str)],
    pub inflections: fn(&str) -> Vec<String>,
}

/// Where a noun stands for its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Anywhere,
    /// Often means something else (levels of XP), so a count of it needs more evidence.
    Ambiguous,
    /// Is counted without a plural: `20 equipment`.
    Mass,
    /// In the name of a document, a folder or a file, and never in a count.
    Topic,
    /// In the name of a folder or a file only.
    Path,
}

/// In order of precedence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Milestone {
    Mvp,
    #[default]
    Unstated,
    VerticalSlice,
    Later,
}

impl Milestone {
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Mvp => Some("mvp"),
            Self::Unstated => None,
            Self::VerticalSlice => Some("vertical-slice"),
            Self::Later => Some("later"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    // The grammar of a count.
    /// Makes the number after it inexact.
    About,
    /// Joins the two ends of a range.
    Range,
    /// A quantity that is no number.
    Vague,
    /// Stands between a number and its noun, in languages that have such words.
    Measure,
    /// `3 enemy types`.
    Kind,
    /// The same in the singular: `1 enemy type`.
    OneKind,
    Of,
    And,
    /// Any other word that ends a noun phrase.
    Function,
    /// Passed over when the words around a count are looked at.
    Slight,
    /// Its full stop ends no sentence.
    Abbreviation,
    /// Names a milestone only where no word follows: `full`, but not `full health`.
    OnlyAlone,
    /// Is listed so that no shorter word is found inside it.
    Neutral,

    // Signs of a rule of play.
    /// A limit or a selector, before the number.
    Limit,
    /// A limit too, but the concept plans with it.
    AtLeast,
    /// Makes the number after it a label or a value.
    Label,
    /// A rate or a state, after the noun.
    Rate,
    /// A verb of play, before the number.
    Play,
    /// A modifier that changes the noun's sense, or defers it.
    OtherSense,
    /// Anywhere in the sentence.
    Condition,
    /// Earlier in the sentence.
    Example,
    /// What follows is a part of the count before.
    Breakdown,

    /// What a plan counts beside content: time, people, features, art and sound.
    Uncounted,

    // Signs of a plan.
    /// Leads from one count of a plan to the next: `1 town with 8 shops`.
    With,
    Plan,
    /// Speaks of the whole game, so that even an ambiguous noun is content.
    WholeGame,
    All,
    Total,

    // Headings and lead-ins.
    /// Out of scope. For changelogs and open questions, see [`canonry_game::is_history_title`].
    Unread,
    SideSection,
    /// A section that the `standard` tier audits.
    RequiredSection,
    TuningSection,
    SummarySection,
    ScopeSection,
    ContentVolume,

    // Name lists.
    /// After a noun, announces its roster.
    Roster,
    /// Announces a roster by itself.
    BareRoster,
    /// Says that a list is not complete.
    Etcetera,
    /// A class of items, abilities or quests, as against one of them.
    Category,
    /// A heading that ends in it is about the content, and is not the name of a piece.
    Aspect,
    /// A row or record that says so is not content.
    Dropped,
    /// A row that is named so stands for no piece.
    Placeholder,

    // Columns and keys.
    IdColumn,
    NameColumn,
    ContentColumn,
    CountColumn,
    /// A priority that is as pressing as the MVP, and no milestone in prose.
    Pressing,

    // Names of documents, folders and files.
    Filler,
    /// Ends the name of a document that counts buttons and slots, and is not read.
    Interface,
    /// Left out when names are compared.
    Affix,
    Scaffolding,
    /// Scaffolding that is a thing in the game too, where it ends a name: `solar_panel`.
    Everyday,
    /// Names a folder of the scenes that come with a bought asset.
    Showcase,
    DataFolder,
    /// A plural that is no type of content.
    NotContent,
    /// Names a file or an object of numbers, and not whose they are.
    Tuning,
    /// After a noun, names a document that lists its pieces.
    Store,
    Player,
}
