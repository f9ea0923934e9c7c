//! The known misspellings of English, and a quick way to the few places that hold one.

mod slots;

use slots::{HASHED, OFFSET_BITS, Place, SIEVE_BYTES, SLOTS, place_of, place_of_first};

use crate::byte_bits::bits;

/// A shorter word with a capital is too often a name.
pub const SHORTEST_CAPITALISED: usize = 7;
/// The list has these, but dictionaries or technical writing allow them.
const VARIANTS: &str = "\
    writeable scaleable extendible parseable unparseable useable moveable upgradeable queriable \
    affinitized unauthenticate requestor requestors dependant dependants thru";

static LIST: &str = include_str!(concat!(env!("OUT_DIR"), "/misspellings.list"));
static TABLE: &[u8; SLOTS * 4] = include_bytes!(concat!(env!("OUT_DIR"), "/misspellings.slots"));
static SIEVE: &[u8; SIEVE_BYTES] = include_bytes!(concat!(env!("OUT_DIR"), "/misspellings.sieve"));

/// What a word of ASCII letters should be, if it is a known misspelling.
pub fn corrections(word: &[u8]) -> Option<Vec<&'static str>> {
    let Place { slot: first, mark, .. } = place_of(word);
    let slots = TABLE.as_chunks().0;
    for index in first.. {
        let slot = u32::from_le_bytes(slots[index % SLOTS]);
        if slot == 0 {
            break;
        }
        if slot >> OFFSET_BITS == mark >> OFFSET_BITS {
            let line = LIST[(slot ^ mark) as usize..].lines().next()?;
            let (known, meant) = line.split_once('\t')?;
            if known.as_bytes().eq_ignore_ascii_case(word) {
                let is_variant = VARIANTS.split(' ').any(|variant| variant == known);
                return if is_variant { None } else { Some(meant.split(',').collect()) };
            }
        }
    }
    None
}

/// Where the first word starts that is a misspelling, in small letters or with one capital.
pub fn find(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    while at < text.len() {
        let (mut window, length) = ([0; 64 + HASHED], (text.len() - at).min(64));
        window[..length].copy_from_slice(&text[at..at + length]);
        let letters = bits(window.first_chunk()?, |byte| byte.is_ascii_alphabetic());
        let small = bits(window.first_chunk()?, |byte| byte.is_ascii_lowercase());
        // A word that the window cuts is left for the next, unless it fills this one.
        let cut = letters.leading_ones() % 64;
        let small_run = |length| (1..length).fold(small, |bits, shift| bits & small >> shift);
        let capitalised = letters & small_run(SHORTEST_CAPITALISED - 1) >> 1;
        let mut starts = (small_run(3) | capitalised) & !(letters << 1) & u64::MAX >> cut;
        while starts != 0 {
            let start = starts.trailing_zeros() as usize;
            let length = (small >> start | 1).trailing_ones() as usize;
            let (byte, marks) = place_of_first(length, window[start..].first_chunk()?).sieve;
            if SIEVE[byte] & marks == marks && corrections(&window[start..start + length]).is_some()
            {
                return Some(at + start);
            }
            starts &= starts - 1;
        }
        at += 64 - cut as usize;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::{LIST, VARIANTS, corrections, find};

    #[test]
    fn every_listed_word_is_found_and_a_right_one_is_not() {
        let listed = LIST.lines().filter_map(|line| line.split_once('\t'));
        let counts = |word: &str| !VARIANTS.contains(word);
        for (word, meant) in listed.filter(|(word, _)| counts(word)) {
            assert_eq!(corrections(word.as_bytes()).unwrap().join(","), meant);
            if word.bytes().all(|byte| byte.is_ascii_lowercase()) {
                assert_eq!(find(format!("{word} ebbs").as_bytes()), Some(0), "{word}");
            }
        }
        assert_eq!(corrections(b"definately"), Some(vec!["definitely"]));
        assert_eq!(corrections(b"definitely"), None);
    }

    #[test]
    fn a_misspelling_is_found_wherever_a_window_ends() {
        for lead in ["é ", "tide ", "X", "x"].iter().flat_map(|it| (0..70).map(|n| it.repeat(n))) {
            for tail in ["", ", said the pilot"] {
                let text = format!("{lead} definately{tail}");
                assert_eq!(find(text.as_bytes()), Some(lead.len() + 1), "{text}");
            }
        }
    }

    #[test]
    fn the_end_of_a_capitalised_word_is_no_word() {
        assert_eq!(find(b"Xdefinately definitely"), None);
    }
}
