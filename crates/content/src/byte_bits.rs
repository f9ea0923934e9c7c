//! Telling the words of a text apart 64 bytes at a time, with a bit for each byte. A branch for each
//! byte would take longer than all that the rules then do with the words.

use std::ops::Range;

/// A bit for each byte that passes `test`, the first byte's lowest. `test` should have no branch.
#[inline]
pub fn bits(bytes: &[u8; 64], test: impl Fn(u8) -> bool) -> u64 {
    let flags = bytes.map(|byte| u8::from(test(byte)));
    // The product gathers the lowest bits of eight bytes in its top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080);
    flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight) >> 56)
}

/// Calls `visit` with each longest run of bytes that pass `test`, which 0 must not.
pub fn each_run(text: &[u8], test: impl Fn(u8) -> bool, mut visit: impl FnMut(Range<usize>)) {
    let (whole, rest) = text.as_chunks::<64>();
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    let (mut start, mut runs_on) = (None, 0);
    for (index, window) in whole.iter().chain([&last]).enumerate() {
        let passing = bits(window, &test);
        let mut borders = passing ^ (passing << 1 | runs_on);
        runs_on = passing >> 63;
        while borders != 0 {
            let at = 64 * index + borders.trailing_zeros() as usize;
            match start.take() {
                Some(start) => visit(start..at),
                None => start = Some(at),
            }
            borders &= borders - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::each_run;

    #[test]
    fn a_run_is_whole_wherever_a_window_ends() {
        for length in 0..140 {
            let text = format!("{} tide  ebbs", "a".repeat(length));
            let mut runs = Vec::new();
            each_run(text.as_bytes(), |byte| byte > b' ', |run| runs.push(&text[run]));
            assert_eq!(runs, Vec::from_iter(text.split_whitespace()));
        }
    }
}
