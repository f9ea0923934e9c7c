//! The layout of the table of misspellings, which the build script writes and the audit reads.
//!
//! The *list* has a line for each misspelling: the word, a tab, and what it should be, parted by
//! commas. The *slots* are a hash table over the list, with linear probing. A slot is four bytes,
//! little-endian: a line's offset, and above it some bits of the word's hash. An empty one is 0.
//! The *sieve* has one bit set for each misspelling. It stops nine right words in ten, and unlike
//! the slots it fits the processor's cache.

/// Shorter entries of the list are mostly abbreviations too, and are left out.
pub const SHORTEST: usize = 4;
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

/// `word` has at least [`SHORTEST`] bytes.
#[inline]
pub fn place_of(word: &[u8]) -> Place {
    // Its start, middle and end tell it from others, and need no loop over its letters.
    let four = |at: usize| word[at..].first_chunk().map_or(0, |&it| u32::from_le_bytes(it));
    let mix = |hash: u64, part: u32| (hash ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let last = word.len() - SHORTEST;
    let mut hash = word.len() as u64;
    for at in [0, last / 2, last] {
        hash = mix(hash.rotate_left(32), four(at));
    }
    Place {
        bit: (hash >> (u64::BITS - SIEVE_BITS.ilog2())) as usize,
        slot: (hash >> (u64::BITS - SLOTS.ilog2())) as usize,
        mark: ((hash >> 32) as u32 | 1) << OFFSET_BITS,
    }
}
