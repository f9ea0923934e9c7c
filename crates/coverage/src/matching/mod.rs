//! The third step: the built pieces are shared out among the planned rows, by name where design
//! and data name things alike, and otherwise by number. A number that would be a guess is not taken.

mod by_name;
mod in_code;
mod row;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use canonry_project::Project;
use rustc_hash::{FxHashMap, FxHashSet};

use super::inputs::EngineFolders;
use super::pieces::{BuiltContent, CodeContent, ObstacleKind, Piece};
use super::settings::Search;
use super::statements::Planned;
use super::words::{ContentType, Lexicon, Role, has};
use by_name::NameIndex;
pub use row::{Reason, Row, Status, Totals};

pub struct Matching<'a> {
    pub project: &'a Project,
    pub folders: &'a EngineFolders,
    pub lexicon: &'a Lexicon,
    pub built: &'a BuiltContent,
    pub searches: &'a [Search],
    /// Read only if a row needs it.
    pub code: &'a OnceLock<CodeContent>,
}

/// A row while its type's pool is being shared out.
struct Share<'r> {
    row: &'r mut Row,
    /// How many pieces it still wants beside those it names.
    room: usize,
    /// It has usable names, so it never takes more than it has room for.
    is_named: bool,
}

impl<'r> Share<'r> {
    /// Gives a row the pieces that it names, if its names are usable.
    fn by_name(
        row: &'r mut Row,
        index: &NameIndex,
        pieces: &[&Piece],
        pool_size: usize,
        taken: &mut [bool],
    ) -> Self {
        let names = row.planned.names.clone();
        let within = if pool_size == 0 { pieces.len() } else { pool_size };
        let partners = index.partners(&names, taken, within);
        let matched = partners.iter().flatten().count();
        let agree = matched > 0 && matched * 3 >= names.len().min(pool_size);
        if names.is_empty() || pool_size > 0 && !agree {
            row.names_differ = !names.is_empty();
            return Self { room: row.specified(), row, is_named: false };
        }
        let room = row.specified().saturating_sub(names.len());
        row.take_partners(names, &partners, pieces);
        partners.iter().flatten().for_each(|&at| taken[at] = true);
        Self { row, room, is_named: true }
    }
}

impl<'a> Matching<'a> {
    pub fn rows(&self, planned: Vec<Planned>) -> Vec<Row> {
        let mut rows: Vec<Row> = planned.into_iter().map(Row::new).collect();
        let with_rows: BTreeSet<ContentType> = rows.iter().map(|row| row.planned.content).collect();
        let mut by_type: BTreeMap<ContentType, Vec<&mut Row>> = BTreeMap::new();
        for row in &mut rows {
            by_type.entry(row.planned.content).or_default().push(row);
        }
        for (content, rows) in by_type {
            let mut pool = self.pool(content, &with_rows);
            if pool.is_empty() && self.search(content).is_none() {
                pool = self.table_in_code(content, rows.iter().any(|it| it.planned.counts_kinds));
            }
            for row in self.share_out(content, &pool, rows) {
                self.weigh_obstacles(row, pool.is_empty());
                row.sought_in = self.sought_in(row);
            }
        }
        // A registry holds currencies and zones too. What has no type and is not built is no plan.
        rows.retain(|row| row.planned.content != ContentType::Entities || !row.pieces.is_empty());
        rows
    }

    /// The built pieces of a type, and of its subtypes that have no row of their own.
    fn pool(&self, content: ContentType, with_rows: &BTreeSet<ContentType>) -> Vec<&'a Piece> {
        let is_of =
            |own: ContentType| own == content || content.covers(own) && !with_rows.contains(&own);
        let pool = self.larger_set(|piece| piece.content.is_some_and(is_of));
        match content {
            _ if !pool.is_empty() || self.search(content).is_some() => pool,
            ContentType::Levels => {
                self.larger_set(|piece| piece.path.has_extension(&["unity", "umap"]))
            }
            ContentType::Enemies if !with_rows.contains(&ContentType::Characters) => self
                .larger_set(|piece| {
                    piece.content == Some(ContentType::Characters)
                        && !has(&self.lexicon.name_words(&piece.path), Role::Player)
                        && !has(&self.lexicon.name_words(&piece.shown), Role::Player)
                }),
            _ => pool,
        }
    }

    /// Data and scenes describe the same things, so only one of the two sets is counted.
    fn larger_set(&self, belongs: impl Fn(&Piece) -> bool) -> Vec<&'a Piece> {
        let (scenes, data): (Vec<&Piece>, Vec<&Piece>) = self
            .built
            .pieces
            .iter()
            .filter(|piece| belongs(piece))
            .partition(|piece| piece.is_scene);
        if scenes.len() > data.len() { scenes } else { data }
    }

    fn search(&self, content: ContentType) -> Option<&Search> {
        self.searches.iter().find(|search| search.content.covers(content))
    }

    fn share_out<'r>(
        &self,
        content: ContentType,
        pool: &[&'a Piece],
        rows: Vec<&'r mut Row>,
    ) -> Vec<&'r mut Row> {
        let has_names = rows.iter().any(|row| !row.planned.names.is_empty());
        let named =
            if has_names { [pool, &self.related(content, pool)[..]].concat() } else { Vec::new() };
        let index = NameIndex::new(&named, content, self.lexicon);
        // The pool comes first, so its places are the same among the pieces that can be named.
        let mut taken = vec![false; named.len().max(pool.len())];
        let mut shares: Vec<Share> = (rows.into_iter())
            .map(|row| Share::by_name(row, &index, &named, pool.len(), &mut taken))
            .collect();
        if shares.len() > 1 {
            self.take_by_path(&mut shares, pool, &mut taken);
        }
        let free = pool.iter().zip(&taken).filter(|(_, is_taken)| !**is_taken);
        let mut free = free.map(|(&piece, _)| piece.clone());
        for share in &mut shares {
            share.row.pieces.extend(free.by_ref().take(share.room));
        }
        if let Some(last) = shares.iter_mut().rfind(|share| !share.is_named) {
            last.row.pieces.extend(free);
        } else if let Some(last) = shares.last_mut() {
            last.row.unplanned.extend(free);
        }
        shares.into_iter().map(|share| share.row).collect()
    }

    /// The pieces outside the pool that a planned name may still mean.
    fn related(&self, content: ContentType, pool: &[&Piece]) -> Vec<&'a Piece> {
        let pooled: FxHashSet<*const Piece> =
            pool.iter().map(|&piece| std::ptr::from_ref(piece)).collect();
        let is_related = |piece: &&Piece| match piece.content {
            Some(own) if self.search(content).is_some() => content.covers(own),
            _ if content == ContentType::Levels && piece.is_scene => self.search(content).is_none(),
            own => own.is_some_and(|own| own.is_related(content)),
        };
        let others =
            self.built.pieces.iter().filter(|&piece| !pooled.contains(&std::ptr::from_ref(piece)));
        others.filter(is_related).collect()
    }

    /// `forest-enemies.md` takes the pieces in `enemies/forest/`.
    fn take_by_path(&self, shares: &mut [Share], pool: &[&Piece], taken: &mut [bool]) {
        let mut by_word: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (at, piece) in pool.iter().enumerate() {
            for word in self.lexicon.name_words(&piece.path) {
                by_name::add(&mut by_word, word.text, at);
            }
        }
        for share in shares {
            let content = Some(share.row.planned.content);
            let mut words = self.lexicon.telling_words(share.row.planned.gdd.stem());
            words.retain(|word| word.is_content_word() && word.content() != content);
            for &at in words.iter().filter_map(|word| by_word.get(&word.text)).flatten() {
                if !taken[at] && (share.room > 0 || !share.is_named) {
                    taken[at] = true;
                    share.row.pieces.push(pool[at].clone());
                    share.room = share.room.saturating_sub(1);
                }
            }
        }
    }

    fn sought_in(&self, row: &Row) -> Vec<String> {
        if let Some(search) = self.search(row.planned.content) {
            return search.globs.clone();
        }
        let pieces = row.pieces.iter().chain(&row.unplanned);
        let folders: BTreeSet<_> = pieces.map(|piece| piece.path.parent()).collect();
        folders.iter().map(|folder| format!("{}/", self.project.display(folder))).collect()
    }

    /// Withholds a row's Found where something that cannot be counted may hold the rest.
    fn weigh_obstacles(&self, row: &mut Row, pool_is_empty: bool) {
        let content = row.planned.content;
        let obstacles = self.built.obstacles.iter();
        let related =
            obstacles.filter(|it| content.covers(it.content) || it.content.covers(content));
        // Beside pieces that can be counted, a file without records is their index or their settings.
        let (recordless, others): (Vec<_>, Vec<_>) =
            related.cloned().partition(|it| it.kind == ObstacleKind::NoRecords);
        row.obstacles = others;
        if row.status() == Status::Complete {
            return;
        }
        let reasons = row.obstacles.iter().filter_map(|obstacle| match obstacle.kind {
            ObstacleKind::BinaryTable => Some(Reason::BinaryTable),
            ObstacleKind::Unreadable(_) => Some(Reason::Unreadable),
            ObstacleKind::NoRecords | ObstacleKind::Malformed(_) | ObstacleKind::Code => None,
        });
        row.not_taken = reasons.min();
        let is_unsought = row.pieces.is_empty() && pool_is_empty && self.search(content).is_none();
        if is_unsought && row.not_taken.is_none() {
            row.not_taken = self.seek_in_code(row);
        }
        if pool_is_empty && row.pieces.is_empty() && !recordless.is_empty() {
            row.not_taken.get_or_insert(Reason::Unreadable);
            row.obstacles.extend(recordless);
        }
        let is_rootless = content == ContentType::Levels && self.folders.code_root.is_none();
        if is_unsought && is_rootless && row.pieces.is_empty() {
            row.not_taken.get_or_insert(Reason::NoCodeRoot);
        }
        if row.not_taken.is_some() {
            row.missing.clear();
        }
    }
}
