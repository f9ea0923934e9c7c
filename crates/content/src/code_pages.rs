//! Finding mojibake by undoing it: which characters are UTF-8 that was read in a legacy code page.

use std::cmp::Reverse;
use std::sync::LazyLock;

use canonry_syntax::Document;
use canonry_syntax::prose::{Script, is_dash, is_quote};
use canonry_syntax::text::Span;
use encoding_rs::{Encoding, ISO_8859_2, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254};
use unicode_normalization::char::is_public_assigned;

/// Of two that explain as much and as well, the earlier wins.
static CODE_PAGES: [(&str, &Encoding); 5] = [
    ("Windows-1252", WINDOWS_1252),
    ("Windows-1254", WINDOWS_1254),
    ("Windows-1250", WINDOWS_1250),
    ("ISO-8859-2", ISO_8859_2),
    ("Windows-1251", WINDOWS_1251),
];

/// No word is read further than this many letters from a run.
const LONGEST_WORD: usize = 40;

/// For each character up to `™`, its byte in each code page, or 0.
static BYTES: LazyLock<Vec<[u8; 5]>> = LazyLock::new(|| {
    let mut table = vec![[0; 5]; '™' as usize + 1];
    let high: Vec<u8> = (0x80..=0xff).collect();
    for (page, (_, encoding)) in CODE_PAGES.iter().enumerate() {
        for (c, &byte) in encoding.decode_without_bom_handling(&high).0.chars().zip(&high) {
            if let Some(bytes) = table.get_mut(c as usize) {
                bytes[page] = byte;
            }
        }
    }
    // Latin-1 has controls where Windows-1252 has punctuation.
    (0x80..0xa0).for_each(|byte| table[usize::from(byte)][0] = byte);
    table
});

/// A run of mojibake.
#[derive(Clone, Debug)]
pub struct Garbled {
    pub span: Span,
    /// `None` where a lost byte leaves it open.
    pub repair: Option<String>,
    page: usize,
}

impl Garbled {
    /// Judges the runs of one block together, since a block is garbled by one code page.
    pub fn in_parts(doc: &Document, parts: Vec<Span>) -> Vec<Self> {
        let mut runs: Vec<Self> = parts.into_iter().flat_map(|part| runs(doc.text, part)).collect();
        runs.sort_by_key(|run| run.span.start());
        let blocks = runs.chunk_by(|a, b| block_at(doc, a.span) == block_at(doc, b.span));
        blocks.flat_map(|runs| convicted(doc.text, runs)).collect()
    }

    /// Takes `part` of `text` as one block.
    pub fn in_part(text: &str, part: Span) -> Vec<Self> {
        convicted(text, &runs(text, part))
    }

    /// Whether one of `runs`, which are in order, holds `offset`.
    pub fn holds(runs: &[Self], offset: usize) -> bool {
        let later = &runs[runs.partition_point(|run| run.span.end() <= offset)..];
        later.first().is_some_and(|run| run.span.contains(offset))
    }

    pub fn code_page(&self) -> &'static str {
        CODE_PAGES[self.page].0
    }
}

fn block_at(doc: &Document, run: Span) -> Span {
    match doc.node_at(run.start()) {
        Some(node) if doc.dialect.is_markdown() => node.span(),
        _ => doc.lines().span_at(run.start()),
    }
}

/// Every run of every code page, innocent or not. Those of one page are in order.
fn runs(text: &str, part: Span) -> Vec<Garbled> {
    let (table, mut found) = (&*BYTES, Vec::new());
    let mut read_to = [0; 5];
    let source = &text[part];
    if source.is_ascii() {
        return found;
    }
    for (at, c) in source.char_indices().filter(|(_, c)| !c.is_ascii()) {
        let Some(bytes) = table.get(c as usize) else { continue };
        let start = part.start() + at;
        let next = source[at + c.len_utf8()..].chars().next().and_then(|it| table.get(it as usize));
        let may_go_on = |page: usize| c == 'Ã' || next.is_some_and(|it| it[page] & 0xc0 == 0x80);
        for page in 0..CODE_PAGES.len() {
            if bytes[page] >= 0xc2
                && may_go_on(page)
                && start >= read_to[page]
                && let Some(run) = run_at(text, Span::new(start, part.end()), page)
            {
                read_to[page] = run.span.end();
                found.push(run);
            }
        }
    }
    found
}

/// The longest run that `within` begins with.
fn run_at(text: &str, within: Span, page: usize) -> Option<Garbled> {
    let (mut repair, mut end) = (String::new(), within.start());
    loop {
        let rest = &text[end..within.end()];
        if page == 0 && rest.starts_with("â€\"") {
            if !repair.is_empty() {
                break;
            }
            return Some(Garbled {
                span: Span::new(end, end + "â€\"".len()), repair: None, page
            });
        }
        let lost = || with_lost_byte(&text[..end], rest).filter(|_| page == 0);
        let Some((c, length)) = decode(rest, page).or_else(lost) else { break };
        repair.push(c);
        end += length;
    }
    let span = Span::new(within.start(), end);
    (!span.is_empty()).then_some(Garbled { span, repair: Some(repair), page })
}

/// The character whose UTF-8 `text` begins with, and how much of `text` that takes.
fn decode(text: &str, page: usize) -> Option<(char, usize)> {
    let (mut bytes, mut length, mut chars) = ([0; 4], 0, text.chars());
    let mut next = || {
        let c = chars.next()?;
        length += c.len_utf8();
        BYTES.get(c as usize).map(|bytes| bytes[page])
    };
    bytes[0] = next().filter(|lead| (0xc2..=0xf4).contains(lead))?;
    let count = bytes[0].leading_ones() as usize;
    for byte in &mut bytes[1..count] {
        *byte = next().filter(|byte| (0x80..0xc0).contains(byte))?;
    }
    let c = str::from_utf8(&bytes[..count]).ok()?.chars().next()?;
    is_public_assigned(c).then_some((c, length))
}

/// The last byte of `”` has no character in Windows-1252, and that of `à` turns into a space.
fn with_lost_byte(before: &str, rest: &str) -> Option<(char, usize)> {
    if let Some(after) = rest.strip_prefix("â€") {
        let after = after.strip_prefix('\u{fffd}').unwrap_or(after);
        return Some(('”', rest.len() - after.len()));
    }
    let after = rest.strip_prefix("Ã ").filter(|_| before.ends_with(char::is_lowercase))?;
    let space_is_spare = after.starts_with([' ', ',', '.', ')']);
    Some(('à', 'Ã'.len_utf8() + usize::from(space_is_spare)))
}

/// The runs of the code page that explains most of a block, if one of them is guilty.
fn convicted(text: &str, runs: &[Garbled]) -> Vec<Garbled> {
    let of_page = |page| runs.iter().filter(move |run| run.page == page);
    let explained =
        |&page: &usize| -> usize { of_page(page).map(|run| text[run.span].chars().count()).sum() };
    // `ĂŠ` is `Ê` in one page and `é` in another; within a lower-case word only one can be right.
    let misfits = |&page: &usize| {
        let is_capital = |run: &&Garbled| {
            run.repair.as_ref().is_some_and(|it| it.starts_with(char::is_uppercase))
        };
        let capitals = of_page(page).filter(is_capital);
        capitals.filter(|run| text[..run.span.start()].ends_with(char::is_lowercase)).count()
    };
    let pages = (0..CODE_PAGES.len()).rev();
    let guilty = pages.filter(|&page| of_page(page).any(|run| is_guilty(text, run)));
    let Some(page) = guilty.max_by_key(|page| (explained(page), Reverse(misfits(page)))) else {
        return Vec::new();
    };
    let repaired = |run: &Garbled| Garbled {
        repair: run.repair.clone().map(|repair| undo_again(repair, page)),
        ..*run
    };
    of_page(page).map(repaired).collect()
}

/// For text that was garbled more than once.
fn undo_again(mut text: String, page: usize) -> String {
    while let Some(run) = run_at(&text, Span::new(0, text.len()), page)
        && run.span.len() == text.len()
        && is_guilty(&text, &run)
        && let Some(repair) = run.repair
    {
        text = repair;
    }
    text
}

fn is_guilty(text: &str, run: &Garbled) -> bool {
    let source = &text[run.span];
    let before = letters(text[..run.span.start()].chars().rev());
    let after = letters(text[run.span.end()..].chars());
    let word = &text[run.span.start() - before..run.span.end() + after];
    if source.starts_with("â€") || source.starts_with("вЂ") {
        return true;
    }
    if source.starts_with(['Ã', 'Â']) {
        let stem = &word[..before];
        let ends_word = source.chars().skip(1).all(may_follow_word)
            && (after == 0 || source.ends_with(|c| c == '\u{a0}' || is_dash(c)));
        return !(ends_word && stem.chars().count() >= 2 && stem.chars().all(char::is_uppercase));
    }
    let is_times = source.starts_with('×') && source.chars().count() == 2;
    let around = [&word[..before], &word[word.len() - after..]];
    !is_times && !reads_well(word) && run.repair.as_ref().is_some_and(|it| fits(it, around))
}

/// The length of the letters that `chars` begins with.
fn letters(chars: impl Iterator<Item = char>) -> usize {
    chars.take(LONGEST_WORD).take_while(|&c| is_letter(c)).map(char::len_utf8).sum()
}

/// A letter that the code pages share with real words: not `µ`, `º` or `ƒ`.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() && c != 'ƒ' && matches!(Script::of(c), Script::Latin | Script::Cyrillic)
}

fn may_join_words(c: char) -> bool {
    is_dash(c) || matches!(c, '\'' | '’' | '·' | '\u{a0}' | '\u{ad}')
}

fn may_follow_word(c: char) -> bool {
    is_dash(c) || (is_quote(c) && !"‚„".contains(c)) || "…®™©°¹²³\u{a0}".contains(c)
}

/// Whether `word` is letters of one script in a usual case, with only usual marks among them.
fn reads_well(word: &str) -> bool {
    let word = word.trim_end_matches(may_follow_word);
    let joins = |marks: &str| {
        marks.contains(may_join_words)
            && marks.chars().all(|c| may_join_words(c) || may_follow_word(c))
    };
    let is_cased = |part: &str| {
        part.chars().skip(1).all(char::is_lowercase)
            || part.chars().all(|c| c.is_uppercase() || c == 'ß')
    };
    let mut scripts = word.chars().filter(|&c| is_letter(c)).map(Script::of);
    scripts.next().is_some_and(|first| scripts.all(|script| script == first))
        && word.split(is_letter).all(|marks| marks.is_empty() || joins(marks))
        && word.split(|c| !is_letter(c)).all(is_cased)
}

/// One odd pair of characters proves nothing if its repair would be odder still: `МіБ`, `Ø½`.
fn fits(repair: &str, [before, after]: [&str; 2]) -> bool {
    let mut chars = repair.chars();
    let (Some(only), None) = (chars.next(), chars.next()) else { return true };
    let beside = before.chars().next_back().or(after.chars().next()).map(Script::of);
    match (Script::of(only), beside) {
        (Script::Common | Script::Emoji, _) => true,
        (script, Some(beside)) => script == beside,
        (script, None) => !matches!(script, Script::Joining | Script::Other),
    }
}
