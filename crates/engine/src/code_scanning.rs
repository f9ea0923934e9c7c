//! What only a report for GitHub's code scanning needs of a finding's file.

use canonry_model::{Change, Edit, Finding};
use canonry_syntax::text::{LineIndex, with_line_ends};
use rustc_hash::FxHashMap;

/// The finding's one fix, if all that it does is edit the finding's own file.
pub fn edits(finding: &Finding, text: &str, lines: &LineIndex) -> Option<Box<[Edit]>> {
    let edits = finding.sole_fix()?.changes.iter().map(|change| match change {
        Change::Edit(at, new) if at.path == finding.at.path => Some(Edit {
            start: lines.position(at.span.start()),
            end: lines.position(at.span.end()),
            text: with_line_ends(new, text, at.span.start()).into_owned(),
        }),
        _ => None,
    });
    edits.collect()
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
