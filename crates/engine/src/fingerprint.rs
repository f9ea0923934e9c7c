//! What names a finding in a way that survives edits elsewhere. Baselines store it, so it never changes.

use std::borrow::Cow;

use canonry_model::Fingerprint;
use canonry_syntax::text::{RelPath, nfc};
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

/// So many bytes tell two findings apart, and a huge span then costs no more than a small one.
const FINGERPRINT_REACH: usize = 1024;

/// What tells a finding from the others of its rule in its file.
#[derive(Default)]
pub struct Identity {
    pub evidence: String,
    /// Which of the findings with that evidence it is, from 1.
    pub occurrence: u32,
}

impl Identity {
    pub fn fingerprint(&self, rule: &str, path: &RelPath) -> Fingerprint {
        let mut hasher = Sha256::new();
        for part in [rule, &nfc(path), &self.evidence] {
            hasher.update(part);
            hasher.update([0]);
        }
        hasher.update(self.occurrence.to_be_bytes());
        let first_bytes = hasher.finalize().into_iter().take(8);
        Fingerprint(first_bytes.fold(0, |number, byte| number << 8 | u64::from(byte)))
    }
}

/// The offending text, however the file is saved. A finding that marks none has its message stand
/// in, less the digits, which may be counts or dates that move by themselves.
pub fn evidence<'t>(marked: &'t str, message: &str) -> Cow<'t, str> {
    if marked.is_empty() {
        return message.chars().filter(|c| !c.is_ascii_digit()).collect();
    }
    let head = |text: &str, reach| text.floor_char_boundary(reach);
    let marked = &marked[..head(marked, 4 * FINGERPRINT_REACH)];
    match if marked.contains('\r') {
        Cow::Owned(nfc(&marked.replace('\r', "")).into_owned())
    } else {
        nfc(marked)
    } {
        long if long.len() > FINGERPRINT_REACH => {
            Cow::Owned(long[..head(&long, FINGERPRINT_REACH)].to_owned())
        }
        short => short,
    }
}

/// What GitHub knows each line by: a hash of the 100 UTF-16 units from its start, blanks apart, and
/// which of the lines with that hash it is. Its upload action warns of any other value.
pub fn line_hashes(text: &str) -> Vec<(u64, u32)> {
    const WINDOW: usize = 100;
    const END_OF_FILE: u16 = u16::MAX;
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace([' ', '\t'], "");
    let mut units: Vec<u16> = text.encode_utf16().collect();
    units.push(END_OF_FILE);
    let length = units.len();
    units.resize(length + WINDOW, 0);

    let mut seen: FxHashMap<u64, u32> = FxHashMap::default();
    let mut hashes = Vec::new();
    for start in (0..length).filter(|&at| at == 0 || units[at - 1] == u16::from(b'\n')) {
        let window = units[start..start + WINDOW].iter();
        let hash = window.fold(0u64, |hash, &unit| hash.wrapping_mul(37).wrapping_add(unit.into()));
        let occurrence = seen.entry(hash).or_default();
        *occurrence += 1;
        hashes.push((hash, *occurrence));
    }
    hashes
}

#[cfg(test)]
mod tests {
    use super::line_hashes;

    #[test]
    fn lines_hash_as_they_do_for_github() {
        assert_eq!(line_hashes(""), [(0xc129_715d_7a2b_c9a3, 1)]);
        assert_eq!(line_hashes("low tide\r\n\tebb\r\n"), line_hashes("lowtide\nebb\n"));
        assert_eq!(line_hashes(&"ebb\n".repeat(50))[1].1, 2);
    }
}
