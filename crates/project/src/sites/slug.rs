//! The id that each generator makes of a heading's text.

use canonry_syntax::text::nfc;
use regex::{Regex, regex};
use unicode_normalization::UnicodeNormalization;

use super::ANY;

/// Each is named for the program that is best known for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    GitHub,
    /// GitHub's, without marks. DocFX has it too.
    Hugo,
    /// Hugo's, with accents folded and all else outside ASCII dropped.
    HugoAscii,
    Blackfriday,
    MdBook,
    /// Before 0.5 mdBook left the capitals outside ASCII alone.
    OldMdBook,
    Python,
    VitePress,
    Docutils,
    Myst,
    Pandoc,
    Zola,
    /// Zola's `safe` and `off`: white space becomes `_`, and nothing else changes.
    Verbatim,
    Hexo,
    Docsify,
    Nuxt,
    Mintlify,
    GitBook,
    /// The default of `markdown-it-anchor`.
    MarkdownIt,
    /// Eleventy's `slugify` filter.
    Eleventy,
    /// Headings get no ids.
    Nothing,
}

/// The id that an algorithm makes of a heading's text. [`ANY`] stands for what it would take the
/// generator's own table of letters to tell.
pub fn slug(algorithm: Algorithm, text: &str) -> String {
    let text = &*nfc(text);
    match algorithm {
        Algorithm::GitHub => hyphenated(text, || regex!(r"[^\p{Alphabetic}\p{M}\p{Nd}\p{Pc} -]")),
        Algorithm::Hugo => hyphenated(&each_lowered(text), || regex!(r"[^\p{L}\p{Nd}_ -]")),
        Algorithm::HugoAscii => slug(Algorithm::Hugo, &ascii(text.nfd())),
        Algorithm::Blackfriday => blackfriday(text),
        Algorithm::MdBook => mdbook(&text.to_lowercase()),
        Algorithm::OldMdBook => mdbook(&text.to_ascii_lowercase()),
        Algorithm::Python => python(text),
        Algorithm::VitePress => vitepress(text),
        Algorithm::Docutils => docutils(text),
        Algorithm::Myst => hyphenated(text, || regex!(r"[^\p{L}\p{N}_ -]")),
        Algorithm::Pandoc => pandoc(text),
        Algorithm::Zola => zola(text),
        Algorithm::Verbatim => text.replace(|c: char| c.is_ascii_whitespace(), "_"),
        Algorithm::Hexo => joined(&without_latin_accents(text), is_space_or_punctuation),
        Algorithm::Docsify => docsify(text),
        Algorithm::Nuxt => no_digit_first(joined(&slug(Algorithm::GitHub, text), |c| c == '-')),
        Algorithm::Mintlify => mintlify(text),
        Algorithm::GitBook => gitbook(text),
        Algorithm::MarkdownIt => joined(&text.to_lowercase(), is_script_space),
        Algorithm::Eleventy => eleventy(text),
        Algorithm::Nothing => String::new(),
    }
}

/// In lower case, with a hyphen for each space, and without what `dropped` matches. Within ASCII
/// all agree on that, so most sites never compile the pattern.
fn hyphenated(text: &str, dropped: fn() -> &'static Regex) -> String {
    if !text.is_ascii() {
        return dropped().replace_all(&text.to_lowercase(), "").replace(' ', "-");
    }
    let mut id = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            ' ' | '-' => id.push('-'),
            _ if c == '_' || c.is_ascii_alphanumeric() => id.push(c.to_ascii_lowercase()),
            _ => {}
        }
    }
    id
}

/// The words of `text`, with one hyphen between them.
fn joined(text: &str, parts_words: impl Fn(char) -> bool) -> String {
    text.split(parts_words).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// Lower case as Go has it: letter by letter, and never two letters for one.
fn each_lowered(text: &str) -> String {
    text.chars().filter_map(|c| c.to_lowercase().next()).collect()
}

fn ascii(text: impl Iterator<Item = char>) -> String {
    text.filter(char::is_ascii).collect()
}

/// JavaScript's `\s`.
fn is_script_space(c: char) -> bool {
    c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}')
}

fn is_space_or_punctuation(c: char) -> bool {
    is_script_space(c) || c.is_ascii_punctuation()
}

fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&c)
}

/// A CSS selector cannot start with a digit.
fn no_digit_first(id: String) -> String {
    if id.starts_with(|c: char| c.is_ascii_digit()) { format!("_{id}") } else { id }
}

/// Latin letters as their nearest in ASCII, and all other scripts as they are.
pub(super) fn without_latin_accents(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        let is_latin = matches!(c, 'À'..='ɏ' | 'Ḁ'..='ỿ' | 'Ａ'..='ｚ' | 'Ⓐ'..='ⓩ');
        match c {
            'ß' => plain.push('s'),
            'Ð' | 'ð' | 'Þ' | 'þ' | 'Ŋ' | 'ŋ' | 'Ə' | 'ə' => plain.push(c),
            _ if is_latin && c.is_alphabetic() => plain.extend(deunicode::deunicode_char(c)),
            _ => plain.push(c),
        }
    }
    plain
}

fn blackfriday(text: &str) -> String {
    let lower = each_lowered(text);
    let words = regex!(r"[\p{L}\p{N}]+").find_iter(&lower).map(|word| word.as_str());
    words.collect::<Vec<_>>().join("-")
}

fn mdbook(text: &str) -> String {
    let spaced = text.chars().map(|c| if c.is_whitespace() { '-' } else { c });
    spaced.filter(|&c| c.is_alphanumeric() || matches!(c, '-' | '_')).collect()
}

fn python(text: &str) -> String {
    let mut kept = ascii(text.nfkd()).to_ascii_lowercase();
    kept.retain(|c| c.is_alphanumeric() || c.is_whitespace() || matches!(c, '-' | '_'));
    let mut id: Vec<char> = kept.trim().replace(char::is_whitespace, "-").chars().collect();
    id.dedup_by(|a, b| *a == '-' && *b == '-');
    String::from_iter(id)
}

fn vitepress(text: &str) -> String {
    let plain: String = text.nfkd().filter(|&c| !is_accent(c)).nfc().collect();
    let id = joined(&plain, |c| is_space_or_punctuation(c) || "“”‘’".contains(c));
    no_digit_first(id).to_lowercase()
}

fn docutils(text: &str) -> String {
    /// Those with a stroke, a hook or the like, which Unicode does not take apart.
    const SPELLED_OUT: &str = "æœȸȹøđħıłŧƀƃƈƌƒƙƚƞƥƫƭƴƶǥȥȴȵȶȷȼȿɀɇɉɋɍɏ";
    let mut plain = String::with_capacity(text.len());
    for c in text.to_lowercase().chars() {
        match c {
            'ß' => plain.push_str("sz"),
            _ if SPELLED_OUT.contains(c) => plain.extend(deunicode::deunicode_char(c)),
            _ => plain.push(c),
        }
    }
    let id = joined(&ascii(plain.nfkd()), |c| !c.is_ascii_lowercase() && !c.is_ascii_digit());
    id.trim_start_matches(|c: char| !c.is_ascii_lowercase()).to_owned()
}

fn pandoc(text: &str) -> String {
    let lower = text.to_lowercase();
    let kept = regex!(r"[^\p{L}\p{N}\s_.-]").replace_all(&lower, "");
    let id = joined(&kept, char::is_whitespace);
    match regex!(r"\p{L}").find(&id) {
        Some(first_letter) => id[first_letter.start()..].to_owned(),
        None => "section".to_owned(),
    }
}

fn zola(text: &str) -> String {
    let spelled: String =
        text.chars().map(|c| deunicode::deunicode_char(c).unwrap_or("-")).collect();
    joined(&spelled.to_ascii_lowercase(), |c| !c.is_ascii_alphanumeric())
}

/// Docsify starts from the heading's HTML, so the name of an entity ends up in the id.
fn docsify(text: &str) -> String {
    let text = text.replace("{docsify-ignore}", "").replace("{docsify-ignore-all}", "");
    let mut id = String::with_capacity(text.len());
    for c in text.trim().chars() {
        match c {
            '&' => id.push_str("amp"),
            '<' => id.push_str("lt"),
            '>' => id.push_str("gt"),
            '"' => id.push_str("quot"),
            '\'' => id.push_str("39"),
            '_' => id.push(c),
            '\u{2000}'..='\u{206f}' | '\u{2e00}'..='\u{2e7f}' => {}
            _ if c == '-' || is_script_space(c) => {
                if !id.ends_with('-') {
                    id.push('-');
                }
            }
            _ if c.is_ascii_punctuation() => {}
            _ => id.push(c.to_ascii_lowercase()),
        }
    }
    no_digit_first(id)
}

/// Mintlify keeps what a URL has to encode, less some punctuation and all emoji.
fn mintlify(text: &str) -> String {
    let id = joined(&text.to_lowercase(), |c| is_script_space(c) || "-.!~*'()".contains(c));
    let dropped = regex!(
        r#"[?,;:"\[\]{}\p{Emoji_Modifier}\p{Emoji_Presentation}\p{Extended_Pictographic}\x{200d}\x{fe0e}\x{fe0f}]"#
    );
    dropped.replace_all(&id, "").into_owned()
}

fn gitbook(text: &str) -> String {
    let plain = deunicode::deunicode(&text.replace('&', " and ").replace(['\'', '’'], ""));
    let id = joined(&plain.to_lowercase(), |c| !c.is_alphanumeric() && !matches!(c, '.' | '_'));
    if id.starts_with(|c: char| c.is_ascii_digit()) { format!("id-{id}") } else { id }
}

fn eleventy(text: &str) -> String {
    let text = text.replace('&', " and ").to_lowercase();
    let text = regex!(r"([a-z0-9])['’]([ts](?:\s|$))").replace_all(&text, "$1$2");
    // It spells out the letters of some scripts, and drops those of the others.
    let text = regex!(r"[^a-z0-9]*[\p{L}\p{M}\p{N}♥🦄&&[^a-z0-9]]+[^a-z0-9]*")
        .replace_all(&text, ANY.to_string());
    joined(&text, |c| c != ANY && !c.is_ascii_alphanumeric())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_algorithms_disagree_on_an_ordinary_heading() {
        let expected = [
            (Algorithm::GitHub, "2-café--tea_pot-v15"),
            (Algorithm::Hugo, "2-café--tea_pot-v15"),
            (Algorithm::HugoAscii, "2-cafe--tea_pot-v15"),
            (Algorithm::Blackfriday, "2-café-tea-pot-v1-5"),
            (Algorithm::Python, "2-cafe-tea_pot-v15"),
            (Algorithm::VitePress, "_2-cafe-tea-pot-v1-5"),
            (Algorithm::Docutils, "cafe-tea-pot-v1-5"),
            (Algorithm::Pandoc, "café-tea_pot-v1.5"),
            (Algorithm::Zola, "2-cafe-tea-pot-v1-5"),
            (Algorithm::Verbatim, "2._Café_&_tea_pot_v1.5"),
            (Algorithm::Hexo, "2-Cafe-tea-pot-v1-5"),
            (Algorithm::Docsify, "_2-café-amp-tea_pot-v15"),
            (Algorithm::Nuxt, "_2-café-tea_pot-v15"),
            (Algorithm::Mintlify, "2-café-&-tea_pot-v1-5"),
            (Algorithm::GitBook, "id-2.-cafe-and-tea_pot-v1.5"),
            (Algorithm::MarkdownIt, "2.-café-&-tea_pot-v1.5"),
            (Algorithm::Eleventy, "2-caf\u{fffc}and-tea-pot-v1-5"),
        ];
        for (algorithm, id) in expected {
            assert_eq!(slug(algorithm, "2. Café & tea_pot v1.5"), id, "{algorithm:?}");
        }
    }

    #[test]
    fn kin_of_githubs_differ_on_marks_numbers_and_spaces() {
        let of = |algorithm| slug(algorithm, "❶Ü\u{3000}क्ष‿");
        assert_eq!(of(Algorithm::GitHub), "üक्ष‿");
        assert_eq!(of(Algorithm::Hugo), "üकष");
        assert_eq!(of(Algorithm::Myst), "❶üकष");
        assert_eq!(of(Algorithm::MdBook), "❶ü-कष");
        assert_eq!(of(Algorithm::OldMdBook), "❶Ü-कष");
    }
}
