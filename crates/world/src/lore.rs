//! What a world's notes state of each other, once each label has been read against both notes.

use std::collections::BTreeMap;

use canonry_model::Location;
use canonry_project::file_names::fold;
use canonry_syntax::text::Span;
use rustc_hash::FxHashMap;

use super::graph::{LinkEnd, NoteGraph, NoteId};
use super::note::{Claim, Object};
use super::relations::{Reading, Relation, Side};

pub struct Lore {
    /// By path and line.
    pub statements: Vec<Statement>,
    /// Links whose label would fit, were the note that they lead to of another category.
    pub misfits: Vec<Statement>,
    /// Indices into `statements`.
    by_side: FxHashMap<(NoteId, Relation, Side), Vec<usize>>,
}

#[derive(Clone, Copy)]
pub struct Statement {
    pub speaker: NoteId,
    pub reading: Reading,
    pub about: About,
    pub span: Span,
    /// It rests on a guess at a free vault's habits, so what follows from it is only advice.
    pub is_guess: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum About {
    Entity(NoteId),
    /// A broken link: an index into the speaker's links.
    Missing(usize),
    /// A file that is no entity of this world.
    Outside,
}

/// A relation between two entities, whichever of them states it.
#[derive(Clone, Copy)]
pub struct Tie<'l> {
    pub a: NoteId,
    pub b: NoteId,
    /// A's, if both make it.
    pub statement: &'l Statement,
    /// B's, if both make it.
    pub echo: Option<&'l Statement>,
}

impl Lore {
    pub fn of(graph: &NoteGraph) -> Self {
        let mut by_file_name: FxHashMap<String, Vec<NoteId>> = FxHashMap::default();
        for id in graph.entities() {
            by_file_name.entry(fold(graph.name(id))).or_default().push(id);
        }
        let mut lore =
            Self { statements: Vec::new(), misfits: Vec::new(), by_side: FxHashMap::default() };
        for speaker in graph.entities() {
            for claim in &graph.note(speaker).claims {
                let about = match &claim.object {
                    Object::Link(link) => Some(linked(graph, speaker, *link)),
                    Object::Name(name) => named(graph, name, &by_file_name).map(About::Entity),
                };
                if let Some(about) = about.filter(|&about| about != About::Entity(speaker)) {
                    lore.add(graph, speaker, claim, about);
                }
            }
        }
        lore
    }

    fn add(&mut self, graph: &NoteGraph, speaker: NoteId, claim: &Claim, about: About) {
        let note = graph.note(speaker);
        let is_sure = |reading: &Reading| match graph.vault.is_structured() {
            true => reading.fits_speaker(note),
            false => reading.is_universal() && !claim.is_loose,
        };
        let mut possible: Vec<Reading> = claim.readings.to_vec();
        if graph.vault.is_structured() {
            possible.retain(is_sure);
        } else {
            possible.retain(|it| is_sure(it) || it.is_likely(note.kind));
            // A person's `Location` is where they live, and not what they lie within.
            possible.sort_by_key(|it| !it.is_likely(note.kind));
        }
        let mut possible = possible.into_iter();
        let category = about.entity().and_then(|other| graph.note(other).category);
        let fits = |it: &Reading| category.is_none_or(|is| it.object_categories().contains(&is));
        let statement = |reading| Statement {
            speaker,
            reading,
            about,
            span: claim.span,
            is_guess: !is_sure(&reading),
        };
        if let Some(reading) = possible.clone().find(fits) {
            let key = (speaker, reading.row.relation, reading.side);
            self.by_side.entry(key).or_default().push(self.statements.len());
            self.statements.push(statement(reading));
        } else if matches!(claim.object, Object::Link(_)) {
            self.misfits.extend(possible.find(|reading| reading.side == Side::A).map(statement));
        }
    }

    /// What `speaker` states from one side of a relation.
    pub fn stated(
        &self,
        speaker: NoteId,
        relation: Relation,
        side: Side,
    ) -> impl Iterator<Item = &Statement> + Clone {
        let indices = self.by_side.get(&(speaker, relation, side)).into_iter().flatten();
        indices.map(|&index| &self.statements[index])
    }

    /// The statement that the link at `span` of a note makes.
    pub fn statement_at(&self, speaker: NoteId, span: Span) -> Option<&Statement> {
        let index = self.statements.partition_point(|it| (it.speaker, it.span) < (speaker, span));
        self.statements.get(index).filter(|it| (it.speaker, it.span) == (speaker, span))
    }

    /// Each pair of entities in a relation, once; sorted by A and then B.
    pub fn ties(&self, relation: Relation) -> Vec<Tie<'_>> {
        let mut pairs: BTreeMap<_, [Option<&Statement>; 2]> = BTreeMap::new();
        for statement in self.statements.iter().filter(|it| it.relation() == relation) {
            if let Some(pair) = statement.pair() {
                pairs.entry(pair).or_default()[statement.reading.side as usize]
                    .get_or_insert(statement);
            }
        }
        let ties = pairs.into_iter().filter_map(|((a, b), [by_a, by_b])| {
            Some(Tie { a, b, statement: by_a.or(by_b)?, echo: by_a.and(by_b) })
        });
        ties.collect()
    }
}

fn linked(graph: &NoteGraph, speaker: NoteId, link: usize) -> About {
    match graph.end_of(speaker, link) {
        LinkEnd::Broken => About::Missing(link),
        end => {
            let entity = graph.note_at(end).filter(|&other| graph.note(other).is_entity);
            entity.map_or(About::Outside, About::Entity)
        }
    }
}

/// The one entity that has `name` as its file name, `name` or alias.
fn named(graph: &NoteGraph, name: &str, files: &FxHashMap<String, Vec<NoteId>>) -> Option<NoteId> {
    let bearers = files.get(name).into_iter().flatten().chain(graph.bearers(name));
    let mut entities = bearers.copied().filter(|&id| graph.note(id).is_entity);
    entities.next().filter(|&first| entities.all(|other| other == first))
}

impl About {
    pub fn entity(self) -> Option<NoteId> {
        if let Self::Entity(id) = self { Some(id) } else { None }
    }
}

impl Statement {
    pub fn relation(&self) -> Relation {
        self.reading.row.relation
    }

    /// A and B, if both are entities.
    pub fn pair(&self) -> Option<(NoteId, NoteId)> {
        let other = self.about.entity()?;
        Some(if self.reading.side == Side::A {
            (self.speaker, other)
        } else {
            (other, self.speaker)
        })
    }

    pub fn location(&self, graph: &NoteGraph) -> Location {
        graph.at(self.speaker, self.span)
    }

    /// "`Ilsa` lives in `Wickford`".
    pub fn sentence(&self, graph: &NoteGraph) -> String {
        let speaker = graph.name(self.speaker);
        let other = match self.about {
            About::Entity(id) => graph.name(id),
            About::Missing(link) => &graph.note(self.speaker).target_of(link),
            About::Outside => "another note",
        };
        let (a, b) = if self.reading.side == Side::A { (speaker, other) } else { (other, speaker) };
        format!("`{a}` {} `{b}`", self.reading.row.phrase)
    }
}
