//! A number as prose writes it, and whether some reading of it is a registered value.

use regex::regex;

/// Between per cent and a share, and between milliseconds, seconds and minutes.
const UNIT_SCALES: [f64; 4] = [100.0, 1000.0, 60.0, 60_000.0];

#[derive(Clone, Copy)]
pub struct Number<'t> {
    /// With its unit.
    pub written: &'t str,
    pub has_unit: bool,
}

impl<'t> Number<'t> {
    /// The number that `text` starts with, and what follows it.
    pub fn opening(text: &'t str) -> Option<(Self, &'t str)> {
        let numeral = regex!(
            r"^[x×]?[-−]?[0-9]+(?:[.,][0-9]+)*(?:\s?(?:[%×]|(?:m/s|ms|seconds|sec|s|m|x)(?-u:\b)))?"
        );
        let (written, rest) = text.split_at(numeral.find(text)?.end());
        let has_unit = written.contains(|c: char| !c.is_ascii_digit() && !".,-−".contains(c));
        Some((Self { written, has_unit }, rest))
    }

    /// The number that is all of `text`.
    pub fn whole(text: &'t str) -> Option<Self> {
        Self::opening(text.trim()).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number)
    }

    pub fn agrees_with(self, registered: f64) -> bool {
        let digits = self
            .written
            .replace('−', "-")
            .replace(|c: char| !c.is_ascii_digit() && !".,-".contains(c), "");
        let scales = UNIT_SCALES.iter().filter(|_| self.has_unit).flat_map(|&by| [by, 1.0 / by]);
        let readings = [digits.replace(',', ""), digits.replace('.', "").replace(',', ".")];
        let readings = &readings[..if digits.contains(',') { 2 } else { 1 }];
        let is_written = |value: f64| readings.iter().any(|text| rounds_to(value, text));
        let is_exactly = |value: f64| readings.iter().any(|text| is_within(value, text, 0.0));
        // `0.17 s` is ten frames, but among so many readings some would round to `0.5` by chance.
        let is_precise = !regex!(r"^-?0[.,][0-9]$").is_match(&digits);
        let mut scaled = scales.map(|scale| registered * scale);
        is_written(registered)
            || scaled.any(|value| if is_precise { is_written(value) } else { is_exactly(value) })
    }
}

/// Whether `value` is `written`, to as many decimals as that has. A whole number must be exact.
fn rounds_to(value: f64, written: &str) -> bool {
    let decimals = written.split_once('.').map(|(_, decimals)| decimals.len().min(30) as i32);
    is_within(value, written, decimals.map_or(0.0, |decimals| 0.5 * 10f64.powi(-decimals)))
}

fn is_within(value: f64, written: &str, slack: f64) -> bool {
    written.parse().is_ok_and(|written: f64| (value - written).abs() <= slack + value.abs() * 1e-12)
}
