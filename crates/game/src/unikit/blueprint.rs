//! What a workspace plans: its systems, its types of content with their units, and its numbers.

use canonry_model::Location;
use canonry_project::Project;
use canonry_syntax::text::{LineIndex, RelPath, Span};
use rustc_hash::FxHashMap;

use super::axis::Axis;
use super::ids::{self, IdKind};
use super::layout::WorkspaceFiles;
use super::registry::{Registry, Row, Unusable, Via};
use crate::{
    Blueprint, DesignValue, DocumentKind, Layout, RegisteredPiece, RegisteredType, SourceLine,
    System, Systems,
};

/// `path` is that of the registry. The error is why it cannot be used.
pub fn blueprint(project: &Project, path: &RelPath) -> Result<Blueprint, String> {
    let text = project.tree.read(path).map_err(|error| error.to_string())?;
    let registry = Registry::parse(&text).map_err(|unusable| match unusable {
        Unusable::Broken(error) => error.message,
        Unusable::Version(_) => "only `version: 2` is read".to_owned(),
    })?;
    let root = path.parent();
    let files = WorkspaceFiles::new(&root, &registry, &super::files_on_disk(project, &root));
    let reader = Reader { registry: &registry, files: &files, lines: LineIndex::new(&text) };

    let mut blueprint = Blueprint::empty(Layout::Unikit);
    blueprint.systems = reader.systems();
    blueprint.documents = reader.documents();
    blueprint.values = registry.live_rows().flat_map(|row| reader.values(row)).collect();
    reader.add_content(&mut blueprint);
    Ok(blueprint)
}

struct Reader<'a> {
    registry: &'a Registry,
    files: &'a WorkspaceFiles,
    lines: LineIndex<'a>,
}

impl Reader<'_> {
    fn source(&self, span: Span) -> SourceLine {
        SourceLine::new(&self.files.registry(), &self.lines, span)
    }

    /// Flows count steps of play, and plan no content.
    fn documents(&self) -> Vec<(RelPath, DocumentKind)> {
        let artifacts = self.registry.artifacts();
        let planning = artifacts.filter(|(row, it)| !row.deprecated && it.axis != Axis::Flow);
        let paths = planning.filter_map(|(row, _)| self.files.documents.get(&row.id));
        let mut documents: Vec<_> =
            paths.map(|path| (path.clone(), DocumentKind::System)).collect();
        documents.extend(self.files.game.clone().map(|path| (path, DocumentKind::Concept)));
        documents.sort_by(|a, b| a.0.cmp(&b.0));
        documents.dedup();
        documents
    }

    /// The document of a content type is one of the system that the type belongs to.
    fn systems(&self) -> Systems {
        let mut of_types: FxHashMap<&str, Vec<RelPath>> = FxHashMap::default();
        for row in self.registry.live_rows() {
            if let Some(link) = row.link(Via::BelongsTo) {
                of_types.entry(&link.id).or_default().push(self.files.home(row, Axis::Content));
            }
        }
        let rows = self.registry.live_rows().filter(|row| row.kind == IdKind::System);
        let systems = rows.map(|row| {
            let mut documents = vec![self.files.home(row, Axis::System)];
            documents.extend(of_types.remove(row.id.as_str()).unwrap_or_default());
            let needed: Vec<_> = row.links(Via::DependsOn).map(|link| link.id.as_str()).collect();
            System {
                name: name(row).to_owned(),
                code: row.id.clone(),
                priority: row.artifact().and_then(|artifact| artifact.tier.clone()),
                documents: documents.iter().map(|path| path.as_str().to_owned()).collect(),
                depends_on: needed.join(", "),
                ..System::at(Location::new(&self.files.registry(), row.written.span))
            }
        });
        Systems::new(systems.collect())
    }

    fn values(&self, row: &Row) -> Vec<DesignValue> {
        let values = row.stats.iter().map(|stat| {
            let (owner, name) = match row.kind {
                IdKind::Knob => (None, ids::slug(&row.id)),
                IdKind::Unit => (Some(name(row)), stat.key.as_str()),
                _ => (Some(ids::slug(&row.id)), stat.key.as_str()),
            };
            DesignValue {
                owner: owner.map(str::to_owned),
                name: name.to_owned(),
                written: stat.value.to_string(),
                safe_range: None,
                source: self.source(stat.span),
            }
        });
        values.collect()
    }

    fn add_content(&self, blueprint: &mut Blueprint) {
        let mut positions = FxHashMap::default();
        for row in self.registry.live_rows().filter(|row| row.kind == IdKind::ContentType) {
            positions.insert(&row.id, blueprint.types.len());
            blueprint.types.push(RegisteredType {
                name: ids::slug(&row.id).replace('-', " "),
                document: self.files.home(row, Axis::Content),
                unnamed: 0,
                source: self.source(row.written.span),
            });
        }
        for row in self.registry.live_rows() {
            let Some(unit) = row.unit() else { continue };
            let Some(&at) = row.link(Via::Type).and_then(|link| positions.get(&link.id)) else {
                continue;
            };
            let of_type = &mut blueprint.types[at];
            match (&unit.count, &row.name) {
                (None, Some(name)) => blueprint.pieces.push(RegisteredPiece {
                    name: name.clone(),
                    aliases: vec![row.id.clone()],
                    kinds: vec![of_type.name.clone()],
                    traits: Vec::new(),
                    document: Some(of_type.document.clone()),
                    source: self.source(row.written.span),
                }),
                (count, _) => {
                    let count = count.as_ref().map_or(1, |count| count.value);
                    let count = u32::try_from(count).unwrap_or(u32::MAX);
                    of_type.unnamed = of_type.unnamed.saturating_add(count);
                }
            }
        }
    }
}

fn name(row: &Row) -> &str {
    row.name.as_deref().unwrap_or(ids::slug(&row.id))
}
