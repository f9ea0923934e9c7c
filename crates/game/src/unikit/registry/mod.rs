//! `GD-IDS.yaml` as typed rows. A value that is wrong is listed as a problem and read as unset.

mod field_type;
mod read;
mod spanned;

use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Entry, Value};
use rustc_hash::FxHashMap;

use super::axis::{Axis, USUAL_ROOT};
use super::ids::IdKind;
pub use field_type::{Field, FieldType};
pub use read::Unusable;
pub use spanned::Spanned;

pub const MODES: &[&str] = &["linear", "conditional", "emergent"];
pub const SCALES: &[&str] = &["bulk", "curated"];
pub const STAGES: &[&str] = &["not-started", "skeleton", "detailed", "reviewed", "revised"];

#[derive(Default)]
pub struct Registry {
    /// In the file's order, each flow before its goals. Of rows that share an id, the first.
    pub rows: Vec<Row>,
    /// Rows whose id an earlier one has. Nothing else is read from them.
    pub repeats: Vec<Row>,
    pub problems: Vec<Problem>,
    by_id: FxHashMap<String, usize>,
    kinds_in_use: Vec<IdKind>,
    /// The kinds whose list was not read, so that none of their ids can be called unknown.
    kinds_unread: Vec<IdKind>,
}

pub struct Problem {
    pub span: Span,
    pub row: Option<String>,
    pub message: String,
}

pub struct Row {
    /// Folded, where that makes it well-formed.
    pub id: String,
    pub written: Spanned<String>,
    pub kind: IdKind,
    pub name: Option<String>,
    pub deprecated: bool,
    pub links: Vec<Link>,
    /// The numbers that a document may make a claim about.
    pub stats: Vec<Stat>,
    pub detail: Detail,
    /// The whole row, by which two revisions are compared.
    pub value: Value,
    source: Option<String>,
    invalid_keys: Vec<&'static str>,
}

pub enum Detail {
    Artifact(Artifact),
    Goal(Goal),
    Formula(Formula),
    Term(Term),
    Unit(Unit),
    None,
}

pub struct Artifact {
    pub axis: Axis,
    /// `None` if `doc_status` is invalid.
    pub stage: Option<Stage>,
    pub version: Option<u64>,
    pub is_implemented: bool,
    pub tier: Option<String>,
    /// A system's `category`, a flow's `mode` or a content type's `scale`.
    pub class: Option<Spanned<String>>,
    pub fields: Vec<Field>,
}

/// In the order of [`STAGES`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    NotStarted,
    Skeleton,
    Detailed,
    Reviewed,
    Revised,
}

pub struct Goal {
    pub flow: String,
    pub is_first: bool,
    pub summary: Option<String>,
    pub terminal: Option<bool>,
    pub critical: Option<bool>,
}

pub struct Formula {
    pub expression: Option<Spanned<String>>,
    pub output_range: Option<Spanned<[f64; 2]>>,
}

pub struct Term {
    pub canonical: String,
    pub translation: Option<String>,
    pub aliases: Vec<Spanned<String>>,
}

pub struct Unit {
    pub kind: Option<Spanned<String>>,
    pub count: Option<Spanned<u64>>,
    pub has_spec: bool,
    pub fields: Vec<Entry>,
}

pub struct Stat {
    pub key: String,
    pub value: f64,
    pub span: Span,
}

/// A value that names another row.
pub struct Link {
    pub via: Via,
    /// Folded.
    pub id: String,
    pub written: Spanned<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Via {
    Implements,
    DependsOn,
    Targets,
    Flow,
    BelongsTo,
    Type,
    /// The value or default of a `ref<>` field.
    Ref,
}

impl Registry {
    pub fn position(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn get(&self, id: &str) -> Option<&Row> {
        self.rows.get(self.position(id)?)
    }

    pub fn live(&self, id: &str) -> Option<&Row> {
        self.get(id).filter(|row| !row.deprecated)
    }

    pub fn live_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.deprecated)
    }

    pub fn artifacts(&self) -> impl Iterator<Item = (&Row, &Artifact)> {
        self.rows.iter().filter_map(|row| Some((row, row.artifact()?)))
    }

    pub fn has_any(&self, kind: IdKind) -> bool {
        self.kinds_in_use.contains(&kind)
    }

    pub fn is_unread(&self, kind: IdKind) -> bool {
        self.kinds_unread.contains(&kind)
    }

    /// A project with no flows, or no content types, has opted out of all that concerns them.
    pub fn uses(&self, axis: Axis) -> bool {
        match axis {
            Axis::System => !self.is_unread(IdKind::System),
            Axis::Flow => self.has_any(IdKind::Flow),
            Axis::Content => self.has_any(IdKind::ContentType),
        }
    }

    /// The row that `offset` of the file is in; a goal sooner than its flow.
    pub fn row_at(&self, offset: usize) -> Option<&Row> {
        let after = self.rows.partition_point(|row| row.value.span.start() <= offset);
        let last = self.rows[..after].last()?;
        let flow = last.goal().and_then(|goal| self.get(&goal.flow));
        let repeat = self.repeats.partition_point(|row| row.value.span.start() <= offset);
        let around = [Some(last), flow, self.repeats[..repeat].last()];
        around.into_iter().flatten().find(|row| row.value.span.contains(offset))
    }
}

impl Row {
    pub fn artifact(&self) -> Option<&Artifact> {
        if let Detail::Artifact(artifact) = &self.detail { Some(artifact) } else { None }
    }

    pub fn goal(&self) -> Option<&Goal> {
        if let Detail::Goal(goal) = &self.detail { Some(goal) } else { None }
    }

    pub fn unit(&self) -> Option<&Unit> {
        if let Detail::Unit(unit) = &self.detail { Some(unit) } else { None }
    }

    pub fn links(&self, via: Via) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(move |link| link.via == via)
    }

    pub fn link(&self, via: Via) -> Option<&Link> {
        self.links(via).next()
    }

    pub fn depends_on(&self, id: &str) -> bool {
        self.links(Via::DependsOn).any(|link| link.id == id)
    }

    /// Whether `key` has a value that could not be read, so that nothing may be compared with it.
    pub fn is_invalid(&self, key: &str) -> bool {
        self.invalid_keys.contains(&key)
    }

    /// Where the value of `key` is, or failing that the id.
    pub fn span_of(&self, key: &str) -> Span {
        let value = self.value.get(key).filter(|value| !value.span.is_empty());
        value.map_or(self.written.span, |value| value.span)
    }

    /// The document that `source` names, in the workspace at `root`.
    pub fn source_below(&self, root: &RelPath) -> Option<RelPath> {
        let source = self.source.as_ref()?.replace('\\', "/");
        let file = source.split('#').next()?;
        root.resolve(file.strip_prefix(USUAL_ROOT).unwrap_or(file).trim_start_matches('/'))
    }
}

impl Artifact {
    pub fn has_reached(&self, stage: Stage) -> bool {
        self.stage.is_some_and(|own| own >= stage)
    }

    pub fn class(&self) -> Option<&str> {
        self.class.as_ref().map(|class| class.value.as_str())
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name.value == name)
    }
}

impl Stage {
    /// The older `reviewed` and `revised` count as `detailed`.
    pub fn agrees_with(self, other: Self) -> bool {
        self.min(Self::Detailed) == other.min(Self::Detailed)
    }

    pub fn named(name: &str) -> Option<Self> {
        let all = [Self::NotStarted, Self::Skeleton, Self::Detailed, Self::Reviewed, Self::Revised];
        all.into_iter().find(|stage| stage.name() == name)
    }

    pub fn name(self) -> &'static str {
        STAGES[self as usize]
    }
}

impl Via {
    /// How a message speaks of such a link, between the two ids.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Implements => "implements",
            Self::DependsOn => "depends on",
            Self::Targets => "targets",
            Self::Flow => "is an event of",
            Self::BelongsTo => "belongs to",
            Self::Type => "is a unit of",
            Self::Ref => "refers to",
        }
    }
}
