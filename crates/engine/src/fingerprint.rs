//! What names a finding in a way that survives edits elsewhere. Baselines store it, so it never changes.

use std::borrow::Cow;

use canonry_model::Fingerprint;
use canonry_syntax::text::{RelPath, nfc};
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
