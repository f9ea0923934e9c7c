//! The layout of the table of misspellings, which the build script writes and the audit reads.
//!
//! The *list* has a line for each misspelling: the word, a tab, and what it should be, parted by
//! commas. The *slots* are a hash table over the list, with linear probing. A slot is four bytes,
//! little-endian: a line's offset, and above it some bits of the word's hash. An empty one is 0.
//! The *sieve* has one bit set for each misspelling. It stops nine right words in ten, and unlike
//! the slots it fits the processor's cache.

pub const SLOTS: usize = 1 << 18;
pub const OFFSET_BITS: u32 = 22;
pub const SIEVE_BITS: usize = 1 << 20;

pub struct Place {
    /// Its bit in the sieve.
    pub bit: usize,
    /// The first slot to try.
    pub slot: usize,
    /// The bits that a slot holds of it, which are never all 0.
    pub mark: u32,
}

/// `word` has three bytes or more, and its letter case is ignored.
#[inline]
pub fn place_of(word: &[u8]) -> Place {
    // Its start, middle and end tell it from others, and need no loop over its letters.
    let three = |at: usize| match word[at..] {
        [a, b, c, ..] => u64::from(u32::from_le_bytes([a, b, c, 0]) & 0x1f_1f1f),
        _ => 0,
    };
    let last = word.len() - 3;
    let letters = three(0) ^ three(last / 2) << 21 ^ three(last) << 42;
    let hash = (letters ^ (word.len() as u64) << 5).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    Place {
        bit: (hash >> (u64::BITS - SIEVE_BITS.ilog2())) as usize,
        slot: (hash >> (u64::BITS - SLOTS.ilog2())) as usize,
        mark: ((hash >> 32) as u32 | 1) << OFFSET_BITS,
    }
}
