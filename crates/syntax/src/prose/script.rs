//! Writing systems, as finely as the rules need to tell them apart.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    /// Digits, punctuation, spaces and symbols.
    Common,
    Emoji,
    /// With the combining accents.
    Latin,
    Greek,
    Cyrillic,
    /// Hebrew, Arabic, Indic and the like, in whose spelling the zero-width joiners have a part.
    Joining,
    /// Thai, Lao, Myanmar and Khmer, which put no spaces between words.
    Unspaced,
    /// Chinese, Japanese and Korean, with their punctuation.
    Cjk,
    Other,
}

impl Script {
    pub fn of(c: char) -> Self {
        match u32::from(c) {
            0x41..=0x5a | 0x61..=0x7a => Self::Latin,
            0..=0xbf | 0xd7 | 0xf7 | 0x2000..=0x218f | 0xfff0..=0xffff | 0xfeff => Self::Common,
            0xc0..=0x24f | 0x300..=0x36f | 0x1e00..=0x1eff | 0xfb00..=0xfb06 => Self::Latin,
            0x370..=0x3ff | 0x1f00..=0x1fff => Self::Greek,
            0x400..=0x52f => Self::Cyrillic,
            0xe00..=0xeff | 0x1000..=0x109f | 0x1780..=0x17ff => Self::Unspaced,
            0x590..=0xfff | 0x1800..=0x1cff | 0xa800..=0xabff => Self::Joining,
            0xfb1d..=0xfdff | 0xfe70..=0xfefc => Self::Joining,
            0x2190..=0x2bff | 0xfe0e | 0xfe0f | 0x1f000..=0x1faff => Self::Emoji,
            0x2e80..=0x9fff | 0xac00..=0xd7ff | 0xf900..=0xfaff | 0xff00..=0xffef => Self::Cjk,
            0x1100..=0x11ff | 0x20000..=0x3ffff => Self::Cjk,
            _ => Self::Other,
        }
    }
}

pub fn is_cjk(c: char) -> bool {
    Script::of(c) == Script::Cjk
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}')
}

/// Any quotation mark or apostrophe; which of them open and which close depends on the language.
pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '«' | '»' | '‹' | '›' | '\u{2018}'..='\u{201f}')
}

/// Whether `c` is a letter of a script that puts no spaces between words, so that any letter may
/// start one: Han, kana, Thai, Lao, Myanmar, Khmer and Tibetan.
pub fn is_unspaced(c: char) -> bool {
    let is_in_script = match u32::from(c) {
        0xf00..=0xfff => true,
        // Korean has spaces.
        0x1100..=0x11ff | 0x3130..=0x318f | 0xac00..=0xd7ff | 0xffa0..=0xffef => false,
        // Circled numbers, and the full-width forms of ASCII.
        0x3200..=0x33ff | 0xff00..=0xff65 => false,
        _ => matches!(Script::of(c), Script::Unspaced | Script::Cjk),
    };
    is_in_script && c.is_alphanumeric()
}

#[cfg(test)]
mod tests {
    use super::is_unspaced;

    #[test]
    fn only_letters_of_scripts_without_spaces_are_unspaced() {
        assert!("敌のカーกༀ𠀀".chars().all(is_unspaced));
        assert!(!"aé한Ａ５。・".chars().any(is_unspaced));
    }
}
