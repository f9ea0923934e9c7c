//! The layout of the table of misspellings, which the build script writes and the audit reads.
//!
//! The *list* has a line for each misspelling: the word, a tab, and what it should be, parted by
//! commas. The *slots* are a hash table over the list, with linear probing. A slot is four bytes,
//! little-endian: a line's offset, and above it some bits of the word's hash. An empty one is 0.
//! The *sieve* has two bits of one byte set for each misspelling. It stops most right words, and
//! unlike the slots it fits the processor's cache.

pub const SLOTS: usize = 1 << 18;
pub const OFFSET_BITS: u32 = 22;
pub const SIEVE_BYTES: usize = 1 << 17;
/// So many letters of a word are hashed, which takes no loop.
pub const HASHED: usize = 16;

pub struct Place {
    /// Its byte of the sieve, and its bits there.
    pub sieve: (usize, u8),
    /// The first slot to try.
    pub slot: usize,
    /// The bits that a slot holds of it, which are never all 0.
    pub mark: u32,
}

/// Letter case is ignored.
pub fn place_of(word: &[u8]) -> Place {
    let mut start = [0; HASHED];
    start.iter_mut().zip(word).for_each(|(byte, letter)| *byte = *letter);
    place_of_first(word.len().max(1), &start)
}

/// The same for the word of `length` letters with which `text` starts.
#[inline]
pub fn place_of_first(length: usize, text: &[u8; HASHED]) -> Place {
    const MASKS: [[u8; HASHED]; 2] = [[0x1f; HASHED], [0; HASHED]];
    let mask = &MASKS.as_flattened()[HASHED.saturating_sub(length)..];
    let mask = mask.first_chunk().unwrap_or(&MASKS[0]);
    let letters = u128::from_le_bytes(*text) & u128::from_le_bytes(*mask);
    let folded = letters as u64 ^ ((letters >> 64) as u64) << 3;
    let hash = (folded ^ folded >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bit = |shift: u32| 1 << (hash >> shift & 7);
    Place {
        sieve: ((hash >> (u64::BITS - SIEVE_BYTES.ilog2())) as usize, bit(40) | bit(43)),
        slot: (hash >> (u64::BITS - SLOTS.ilog2())) as usize,
        mark: ((hash >> 30) as u32 | 1) << OFFSET_BITS,
    }
}
