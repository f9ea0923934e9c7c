//! Which planned name is which built piece.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::pieces::Piece;
use crate::statements::Name;
use crate::words::{ContentType, Key, Lexicon};

/// In words. A key of more is a sentence.
const LONGEST_BEGINNING: usize = 12;
/// More pieces than this that begin alike are not looked at; two show that none is the one.
const MOST_RIVALS: usize = 16;

/// Places among the pieces, in rising order.
type PieceIndices<K> = FxHashMap<K, Vec<usize>>;

/// The keys of some pieces, made once for all the rows of a type.
pub struct NameIndex<'a> {
    content: ContentType,
    lexicon: &'a Lexicon,
    exact: PieceIndices<String>,
    /// Without numbers, or the noun of the piece's own subtype.
    loose: PieceIndices<String>,
    /// The loose keys word by word, and all of their beginnings.
    whole: PieceIndices<Vec<String>>,
    begun: PieceIndices<Vec<String>>,
}

impl<'a> NameIndex<'a> {
    pub fn new(pieces: &[&Piece], content: ContentType, lexicon: &'a Lexicon) -> Self {
        let (exact, loose, whole, begun) = Default::default();
        let mut index = Self { content, lexicon, exact, loose, whole, begun };
        for (at, piece) in pieces.iter().enumerate() {
            for name in &piece.names {
                let key = lexicon.key(name, content);
                let subtype = piece.content.filter(|&own| own != content);
                let own_key = subtype.map(|own| lexicon.key(name, own));
                add(&mut index.exact, key.joined(), at);
                let loose = [key].into_iter().chain(own_key).map(Key::without_numbers);
                for key in loose.filter(|key| !key.0.is_empty()) {
                    add(&mut index.loose, key.joined(), at);
                    beginnings(&key).for_each(|start| add(&mut index.begun, start.to_vec(), at));
                    add(&mut index.whole, key.0, at);
                }
            }
        }
        index
    }

    /// For each name, the place of a piece that is not `taken` and has a key in common with it.
    /// Among the first `within` pieces, `Brigid of the Hearth` is also `brigid`, if neither has
    /// another such partner.
    pub fn partners(&self, names: &[Name], taken: &[bool], within: usize) -> Vec<Option<usize>> {
        let keys_of = |name: &Name| -> Vec<Key> {
            let keys = name.aliases.iter().map(|alias| self.lexicon.key(alias, self.content));
            keys.filter(|key| !key.0.is_empty()).collect()
        };
        let keys: Vec<Vec<Key>> = names.iter().map(keys_of).collect();
        let mut partners: Vec<Option<usize>> = vec![None; names.len()];
        let mut paired = FxHashSet::default();
        for places in [&self.exact, &self.loose] {
            for (keys, partner) in keys.iter().zip(&mut partners).filter(|x| x.1.is_none()) {
                let is_free = |at: &usize| !taken[*at] && !paired.contains(at);
                let first_free =
                    |key: &Key| places.get(&key.joined())?.iter().copied().find(is_free);
                *partner = keys.iter().filter_map(first_free).min();
                paired.extend(*partner);
            }
        }

        let is_free = |at: usize| at < within && !taken[at] && !paired.contains(&at);
        let left_over = keys.iter().enumerate().filter(|&(name, _)| partners[name].is_none());
        let alike: Vec<(usize, Vec<usize>)> =
            left_over.map(|(name, keys)| (name, self.beginning_alike(keys, is_free))).collect();
        let mut suitors: FxHashMap<usize, usize> = FxHashMap::default();
        for &piece in alike.iter().flat_map(|(_, pieces)| pieces) {
            *suitors.entry(piece).or_default() += 1;
        }
        for (name, pieces) in alike {
            if let [piece] = pieces[..]
                && suitors[&piece] == 1
            {
                partners[name] = Some(piece);
            }
        }
        partners
    }

    /// The free pieces whose key begins with one of `keys`, or is the beginning of one.
    fn beginning_alike(&self, keys: &[Key], is_free: impl Fn(usize) -> bool) -> Vec<usize> {
        let longer = keys.iter().filter_map(|key| self.begun.get(&key.0));
        let shorter = keys.iter().flat_map(beginnings).filter_map(|start| self.whole.get(start));
        let places = longer.chain(shorter).flatten().copied();
        let mut pieces: Vec<usize> = places.filter(|&at| is_free(at)).take(MOST_RIVALS).collect();
        pieces.sort_unstable();
        pieces.dedup();
        pieces
    }
}

pub fn add<K: Eq + Hash>(places: &mut PieceIndices<K>, key: K, at: usize) {
    let known = places.entry(key).or_default();
    if known.last() != Some(&at) {
        known.push(at);
    }
}

fn beginnings(key: &Key) -> impl Iterator<Item = &[String]> {
    (1..key.0.len().min(LONGEST_BEGINNING)).map(|length| &key.0[..length])
}
