//! The known misspellings of English, and a quick way to the few places that hold one.

mod slots;

use slots::{HASHED, OFFSET_BITS, Place, SIEVE_BYTES, SLOTS, place_of, place_of_first};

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
///
/// Words are told apart 64 bytes at a time, with a bit for each byte, since a branch for each byte
/// took longer than all the rest of the spelling check.
pub fn find(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    while at < text.len() {
        let (mut window, length) = ([0; 64 + HASHED], (text.len() - at).min(64));
        window[..length].copy_from_slice(&text[at..at + length]);
        let (letters, small) = letter_bits(window.first_chunk()?);
        // A word that the window cuts is left for the next, unless it fills this one.
        let cut = letters.leading_ones() % 64;
        let small_run = |length| (1..length).fold(small, |bits, shift| bits & small >> shift);
        let capitalised = letters & small_run(SHORTEST_CAPITALISED - 1) >> 1;
        let mut starts = (small_run(3) | capitalised) & !(letters << 1) & u64::MAX >> cut;
        while starts != 0 {
            let start = starts.trailing_zeros() as usize;
            let length = (small >> start | 1).trailing_ones() as usize;
            let (byte, bits) = place_of_first(length, window[start..].first_chunk()?).sieve;
            if SIEVE[byte] & bits == bits && corrections(&window[start..start + length]).is_some() {
                return Some(at + start);
            }
            starts &= starts - 1;
        }
        at += 64 - cut as usize;
    }
    None
}

/// A bit for each byte that is an ASCII letter, and for each that is a small one.
fn letter_bits(bytes: &[u8; 64]) -> (u64, u64) {
    let bits = |flags: [u8; 64]| {
        // The product gathers the lowest bits of eight bytes in its top byte.
        let gather =
            |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080);
        flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight) >> 56)
    };
    let letters = bytes.map(|byte| u8::from(byte.is_ascii_alphabetic()));
    (bits(letters), bits(bytes.map(|byte| u8::from(byte.is_ascii_lowercase()))))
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
