//! The layout of the table of misspellings, which the build script writes and the audit reads.
//!
//! The *list* has a line for each misspelling: the word, a tab, and what it should be, parted by
//! commas. The *slots* are a hash table over the list, with linear probing. A slot is four bytes,
//! little-endian: a line's offset, and above it some bits of the word's hash. An empty one is 0.

pub const SLOTS: usize = 1 << 18;
pub const OFFSET_BITS: u32 = 22;

/// The first slot to try for `word`, and the bits that a slot holds of it, which are never all 0.
pub fn place_of(word: &[u8]) -> (usize, u32) {
    let mix = |hash: u64, &byte: &u8| hash.wrapping_mul(31).wrapping_add(u64::from(byte));
    let hash = word.iter().fold(0, mix).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let slot = (hash >> (u64::BITS - SLOTS.ilog2())) as usize;
    (slot, ((hash >> 32) as u32 | 1) << OFFSET_BITS)
}
