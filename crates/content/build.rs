//! Packs the misspellings of `typos-dict` into flat files.
//!
//! Linked as it is, that crate's table is 300,000 pointers, which the loader has to relocate on
//! every start. That costs 7 ms and 15 MB, whether or not any word is looked up.

#![expect(clippy::disallowed_methods, clippy::disallowed_macros, reason = "no part of the program")]

#[path = "src/rules/misspellings/slots.rs"]
mod slots;

use std::path::PathBuf;

use slots::{OFFSET_BITS, Place, SIEVE_BYTES, SLOTS, place_of};

/// Shorter entries of the list are mostly abbreviations too, so only these few count.
const SHORTEST: usize = 4;
const SHORT: &[(&str, &[&str])] = &[
    ("teh", &["the"]),
    ("hte", &["the"]),
    ("adn", &["and"]),
    ("nto", &["not"]),
    ("yuo", &["you"]),
];

fn main() -> std::io::Result<()> {
    let (mut list, mut slots) = (String::new(), vec![0_u32; SLOTS]);
    let mut sieve = vec![0_u8; SIEVE_BYTES];
    let entries = typos_dict::WORD.map.entries();
    assert!(entries.len() < SLOTS / 2, "a fuller table is slow to probe");
    let entries = entries.map(|(word, &meant)| (word.into_inner(), meant));
    let entries = entries.filter(|(word, meant)| word.len() >= SHORTEST && !meant.is_empty());
    for (word, meant) in entries.chain(SHORT.iter().copied()) {
        let word = word.to_lowercase();
        let Place { sieve: (byte, bits), mut slot, mark } = place_of(word.as_bytes());
        sieve[byte] |= bits;
        while slots[slot] != 0 {
            slot = (slot + 1) % SLOTS;
        }
        assert!(list.len() < 1 << OFFSET_BITS, "the list has outgrown its offsets");
        slots[slot] = mark | list.len() as u32;
        list.push_str(&format!("{word}\t{}\n", meant.join(",")));
    }
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    let slots: Vec<u8> = slots.into_iter().flat_map(u32::to_le_bytes).collect();
    std::fs::write(folder.join("misspellings.list"), list)?;
    std::fs::write(folder.join("misspellings.slots"), slots)?;
    std::fs::write(folder.join("misspellings.sieve"), sieve)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
