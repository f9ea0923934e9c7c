//! The four generated maps: their columns, and what each cell should say of its row.

use canonry_game::unikit::axis::Axis;
use canonry_game::unikit::ids::{self, IdKind};
use canonry_game::unikit::registry::{Artifact, Row, Stage, Via};
use canonry_game::unikit::workspace::Workspace;

pub const NOTHING: &str = "—";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Id,
    Name,
    Tier,
    Mode,
    Scale,
    Status,
    Version,
    Depends,
    Realized,
    Belongs,
    Units,
    Doc,
    Order,
    Flow,
}

pub struct MapKind {
    pub name: &'static str,
    pub title: &'static str,
    pub axis: Axis,
    pub rows: IdKind,
    pub columns: &'static [(&'static str, Column)],
}

pub const MAPS: &[MapKind] = {
    use Column::*;
    &[
        MapKind {
            name: "system-map",
            title: "System Map",
            axis: Axis::System,
            rows: IdKind::System,
            columns: &[
                ("ID", Id),
                ("System", Name),
                ("Tier", Tier),
                ("Status", Status),
                ("Ver", Version),
                ("Depends", Depends),
                ("Doc", Doc),
            ],
        },
        MapKind {
            name: "flow-map",
            title: "Flow Map",
            axis: Axis::Flow,
            rows: IdKind::Flow,
            columns: &[
                ("ID", Id),
                ("Flow", Name),
                ("Mode", Mode),
                ("Status", Status),
                ("Ver", Version),
                ("Depends (SYS)", Depends),
                ("Realized", Realized),
                ("Doc", Doc),
            ],
        },
        MapKind {
            name: "funnel",
            title: "Funnel",
            axis: Axis::Flow,
            rows: IdKind::Event,
            columns: &[("Order", Order), ("Event", Id), ("Flow", Flow), ("Measures", Name)],
        },
        MapKind {
            name: "content-map",
            title: "Content Map",
            axis: Axis::Content,
            rows: IdKind::ContentType,
            columns: &[
                ("ID", Id),
                ("Content Type", Name),
                ("Scale", Scale),
                ("Status", Status),
                ("Ver", Version),
                ("Belongs (SYS)", Belongs),
                ("Units", Units),
                ("Doc", Doc),
            ],
        },
    ]
};

pub fn first_word(text: &str) -> String {
    ids::tokens(text).next().map(|word| text[word].to_ascii_lowercase()).unwrap_or_default()
}

impl MapKind {
    /// What each column of a table is: by its English title, or by position if they are translated.
    pub fn columns_of(&self, titles: &[String]) -> Vec<Option<Column>> {
        let by_title = |title: &String| {
            let word = first_word(title).replace("version", "ver");
            self.columns.iter().find(|known| first_word(known.0) == word).map(|known| known.1)
        };
        let found: Vec<_> = titles.iter().map(by_title).collect();
        let is_translated = found.iter().flatten().count() * 2 <= titles.len()
            || titles.iter().any(|t| t.contains(|c: char| c.is_alphabetic() && !c.is_ascii()));
        if !is_translated || titles.len() != self.columns.len() {
            return found;
        }
        let usual =
            self.columns.iter().map(|&(_, it)| Some(it).filter(|_| !found.contains(&Some(it))));
        found.iter().zip(usual).map(|(own, usual)| own.or(usual)).collect()
    }

    pub fn title_of(&self, column: Column) -> &'static str {
        self.columns.iter().find(|known| known.1 == column).map_or("", |known| known.0)
    }

    /// The heading under which `row` is listed.
    pub fn group_of<'r>(&self, row: &'r Row) -> Option<&'r str> {
        Some(match (self.axis, row.artifact()?.class()?) {
            (Axis::System, category) => category,
            (_, "emergent") => "Emergent",
            (Axis::Flow, _) => "Linear / Conditional",
            (_, "bulk") => "Bulk",
            (Axis::Content, _) => "Curated",
        })
    }
}

/// The deferred sections of an artifact and how many may be; `None` if its document is unreadable.
pub fn deferrals(workspace: &Workspace, row: &Row) -> Option<(usize, usize)> {
    match workspace.doc_of(&row.id) {
        Some(doc) => Some(doc.page.deferrals()),
        None => (!workspace.layout.documents.contains_key(&row.id)).then_some((0, 0)),
    }
}

impl Column {
    /// The cell as a render writes it; `None` where there is nothing to write.
    pub fn render(self, workspace: &Workspace, row: &Row) -> Option<String> {
        let linked = |via| {
            Some(row.links(via).map(|link| &*link.id).collect::<Vec<_>>().join(", "))
                .filter(|ids| !ids.is_empty())
        };
        let artifact = row.artifact();
        match self {
            Self::Id => Some(row.id.clone()),
            Self::Name => row.name.clone(),
            Self::Tier => artifact?.tier.clone(),
            Self::Mode | Self::Scale => artifact?.class().map(str::to_owned),
            Self::Status => status(workspace, row, artifact?),
            Self::Version => artifact?.version.map(|version| version.to_string()),
            Self::Depends => linked(Via::DependsOn),
            Self::Belongs => linked(Via::BelongsTo),
            Self::Flow => linked(Via::Flow),
            Self::Realized => {
                Some(if is_realized(workspace, row) { "yes" } else { "no" }.to_owned())
            }
            Self::Units => {
                let units = workspace.owned_by(&row.id).filter_map(Row::unit);
                let counts = units.map(|unit| unit.count.as_ref().map_or(1, |count| count.value));
                Some(counts.fold(0, u64::saturating_add).to_string())
            }
            Self::Doc => Some(
                workspace.layout.within(&workspace.layout.home(row, artifact?.axis)).to_owned(),
            ),
            Self::Order => None,
        }
    }

    /// Whether a cell that reads `text` has fallen behind `row`. Only some columns are compared.
    pub fn is_stale(self, text: &str, workspace: &Workspace, row: &Row) -> bool {
        let wanted = || self.render(workspace, row).unwrap_or_default();
        let (key, is_same) = match self {
            Self::Status => {
                ("status", row.artifact().is_none_or(|a| is_right_status(text, workspace, row, a)))
            }
            Self::Version => (
                "version",
                first_word(text).trim_start_matches('v') == wanted()
                    || !text.contains(|c: char| c.is_ascii_digit()) && wanted().is_empty(),
            ),
            Self::Scale => ("scale", first_word(text) == wanted()),
            Self::Realized => ("depends_on", first_word(text) == wanted()),
            Self::Depends => ("depends_on", id_set(text) == id_set(&wanted())),
            Self::Belongs => ("belongs_to", id_set(text) == id_set(&wanted())),
            Self::Flow => ("flow", id_set(text) == id_set(&wanted())),
            _ => return false,
        };
        !is_same && !row.is_invalid(key)
    }
}

fn id_set(text: &str) -> Vec<String> {
    let mut set: Vec<_> = ids::candidates(text).map(|range| ids::fold(&text[range])).collect();
    set.sort_unstable();
    set.dedup();
    set
}

fn is_realized(workspace: &Workspace, flow: &Row) -> bool {
    let is_implemented =
        |id| workspace.registry.get(id).and_then(Row::artifact).is_some_and(|a| a.is_implemented);
    flow.link(Via::DependsOn).is_some()
        && flow.links(Via::DependsOn).all(|link| is_implemented(&link.id))
}

fn status(workspace: &Workspace, row: &Row, artifact: &Artifact) -> Option<String> {
    let word = match artifact.stage {
        _ if row.deprecated => return Some("deprecated".to_owned()),
        _ if artifact.is_implemented => "implemented",
        stage => stage?.name(),
    };
    Some(match deferrals(workspace, row) {
        Some((n @ 1.., m)) => format!("{word} · partial ({n}/{m})"),
        _ => word.to_owned(),
    })
}

fn is_right_status(text: &str, workspace: &Workspace, row: &Row, artifact: &Artifact) -> bool {
    let Some(stage) = artifact.stage else { return true };
    let text = text.to_ascii_lowercase().replace("not started", "not-started");
    let is_right_word = match first_word(&text).as_str() {
        word if row.deprecated => word == "deprecated",
        "implemented" => artifact.is_implemented,
        word => Stage::named(word).is_some_and(|shown| shown.agrees_with(stage)),
    };
    let shown = text
        .split_once("partial")
        .map(|(_, rest)| ids::tokens(rest).map(move |number| rest[number].parse().ok()));
    let is_right_note = match (deferrals(workspace, row), shown) {
        (None, _) => true,
        (Some((n, _)), None) => n == 0 || row.deprecated || stage < Stage::Detailed,
        (Some((n, m)), Some(shown)) => n > 0 && shown.take(2).eq([Some(n), Some(m)]),
    };
    is_right_word && is_right_note
}
