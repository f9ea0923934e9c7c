//! A row of which no data file or scene has anything. Its pieces may be in the code, and it is
//! called not started only on evidence that they are not.

use super::by_name::NameIndex;
use super::{Matching, Reason, Row};
use crate::pieces::{CodeContent, Obstacle, ObstacleKind, Piece};
use crate::words::ContentType;

impl<'a> Matching<'a> {
    fn code(&self) -> &'a CodeContent {
        self.code.get_or_init(|| CodeContent::find(self.project, self.folders, self.lexicon))
    }

    /// The members of the largest enum or table that is named for the type.
    pub(super) fn table_in_code(&self, content: ContentType, counts_kinds: bool) -> Vec<&'a Piece> {
        // An `EnemyType` is an enemy, but an `ItemType` is a class of items.
        let kinds_are_pieces = counts_kinds || content.covers(ContentType::Bosses);
        let tables = self.code().tables.iter();
        let fitting =
            tables.filter(|it| it.content == content && (kinds_are_pieces || !it.lists_kinds));
        let largest = fitting.min_by_key(|table| std::cmp::Reverse(table.pieces.len()));
        largest.iter().flat_map(|table| &table.pieces).collect()
    }

    /// Counts the row by its names if the code has them, and otherwise says why it cannot be.
    pub(super) fn seek_in_code(&self, row: &mut Row) -> Option<Reason> {
        if self.take_names_in_code(row) {
            return None;
        }
        let (content, code) = (row.planned.content, self.code());
        // A design's `officers` may be the code's `leaders`, and any scene may be its one arena.
        let may_have_any_name = content.is_learned()
            || matches!(content, ContentType::Levels | ContentType::Characters | ContentType::Npcs);
        let (reason, path) = match (code.mentions.get(&content), &code.any_file) {
            (Some(path), _) => (Reason::InCode, path),
            (None, Some(_)) if may_have_any_name => return Some(Reason::NoneNamedSo),
            (None, _) => {
                // A sword is built as an item, and a boss as one more enemy.
                let parent = content.parent()?;
                (Reason::InCode, code.mentions.get(&parent)?)
            }
        };
        row.obstacles.push(Obstacle { content, path: path.clone(), kind: ObstacleKind::Code });
        Some(reason)
    }

    /// Whether the plan names all of its pieces, and enough of them are names in the code.
    fn take_names_in_code(&self, row: &mut Row) -> bool {
        let content = row.planned.content;
        if row.missing.len() < row.specified() {
            return false;
        }
        let is_candidate = |piece: &&Piece| piece.content.is_none_or(|own| own.is_related(content));
        let mut candidates: Vec<&Piece> = self.code().names.iter().filter(is_candidate).collect();
        candidates.sort_by_key(|piece| piece.content.is_none());
        let index = NameIndex::new(&candidates, content, self.lexicon);
        let partners = index.partners(&row.missing, &vec![false; candidates.len()], 0);
        if partners.iter().flatten().count() * 2 < partners.len() {
            return false;
        }
        let missing = std::mem::take(&mut row.missing);
        row.take_partners(missing, &partners, &candidates);
        true
    }
}
