//! What an audit says besides its findings, and what it would like done. Effects are values here:
//! the command line gets consent for them and acts.

use canonry_project::Move;
use canonry_syntax::text::RelPath;

use super::Rule;

#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// The audit's own part of the JSON report. Paths in it go through `Project::display`.
    pub details: serde_json::Value,
    /// Why the audit as a whole was not assessed.
    pub not_assessed: Option<String>,
    /// Input that is there, or was asked for, and could not be used. The run then does not pass,
    /// whatever else does.
    pub unmet: Option<String>,
    /// The number of files audited, where that is not the number scanned within the `PATH`s.
    pub files: Option<usize>,
    /// The audit's own scope left some findings out, so a baseline entry that did not fire may still hold.
    pub partial: bool,
    /// The few lines that stand for this audit under `check`.
    pub headline: Vec<Block>,
    /// `--format text`, when the audit runs alone.
    pub terminal: Vec<Block>,
    /// `--format markdown`.
    pub document: Vec<Block>,
    /// The rules whose advice the default screen lists, where it only counts that of the others.
    pub listed_advice: &'static [&'static Rule],
    /// Remarks for standard error.
    pub notes: Vec<String>,
    pub questions: Vec<Question>,
    pub exports: Vec<Export>,
    /// Moves, which `canonry fix` never makes; each is confirmed on its own.
    pub proposals: Vec<Move>,
    /// What the HTML report draws.
    pub figures: Vec<Figure>,
    /// The name by which Obsidian knows the vault of the findings, and its folder.
    pub vault: Option<(String, RelPath)>,
}

/// Text is plain, with `code` between backticks. Only reporters escape it.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Heading(u8, String),
    /// A heading that links to a note, by a path that is percent-encoded.
    NoteHeading {
        level: u8,
        text: String,
        url: String,
    },
    /// Lines that stay as they are, indentation too. A blank line follows each block.
    Lines(Vec<String>),
    /// Lines in a block quote.
    Quote(Vec<String>),
    List(Vec<String>),
    /// A list of `label: value`, with the label in bold.
    Fields(Vec<(String, String)>),
    Table {
        header: Vec<String>,
        rows: Vec<Vec<String>>,
    },
    /// The place for the findings, in the format's own style.
    Findings,
}

/// Asked only at a terminal. The answers go back to the audit in its options.
#[derive(Clone, Debug)]
pub struct Question {
    /// The fingerprint of the finding that it is about.
    pub key: String,
    pub prompt: String,
    pub choices: Vec<String>,
}

/// A file that the audit would have written.
#[derive(Clone, Debug)]
pub struct Export {
    pub path: RelPath,
    pub body: ExportBody,
}

#[derive(Clone, Debug)]
pub enum ExportBody {
    /// What `--format markdown` prints.
    Document,
    Text(String),
}

#[derive(Clone, Debug)]
pub enum Figure {
    /// One large value, such as a grade.
    Badge {
        label: String,
        value: String,
        tone: Tone,
    },
    Bars {
        title: String,
        bars: Vec<Bar>,
    },
    Graph {
        title: String,
        nodes: Vec<GraphNode>,
        edges: Vec<(usize, usize)>,
    },
}

#[derive(Clone, Debug)]
pub struct Bar {
    pub label: String,
    /// From 0 to 1; `None` where it was not assessed.
    pub share: Option<f64>,
    pub caption: String,
    pub tone: Tone,
}

#[derive(Clone, Debug)]
pub struct GraphNode {
    pub label: String,
    /// What the tone means for this node (`orphan`, `Needs Review`); the legend lists these.
    pub state: &'static str,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Neutral,
    Notable,
    Good,
    Doubtful,
    Bad,
}

impl Block {
    pub fn heading(level: u8, text: impl Into<String>) -> Self {
        Self::Heading(level, text.into())
    }

    pub fn line(text: impl Into<String>) -> Self {
        Self::Lines(vec![text.into()])
    }

    pub fn table(header: &[&str], rows: Vec<Vec<String>>) -> Self {
        Self::Table { header: header.iter().map(|&title| title.to_owned()).collect(), rows }
    }
}
