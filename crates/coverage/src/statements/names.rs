//! Names of planned pieces: what can be one, and the lists of them that run on in a sentence.

use super::passage::Passage;
use crate::words::{ContentType, Role, Token, TokenKind, has};
use canonry_game::SourceLine;

const MOST_WORDS: usize = 4;
const CHARACTERS_IN_A_WORD: usize = 2;

#[derive(Clone, Debug)]
pub struct Name {
    /// As the design writes it.
    pub shown: String,
    /// Every spelling that a built piece may have, `shown` among them.
    pub aliases: Vec<String>,
    pub source: SourceLine,
    /// It is made of words such as `passive` and `weapon` alone, or is a class such as `ItemTemplate`.
    is_category: bool,
}

impl Name {
    pub fn new(shown: &str, source: SourceLine) -> Self {
        // `蝙蝠 (Bat)` may be built under either half.
        let halves = shown.split(['(', ')', '（', '）', '/']).map(str::trim);
        let halves = halves.filter(|half| !half.is_empty() && *half != shown);
        let aliases = std::iter::once(shown).chain(halves).map(str::to_owned).collect();
        Self { shown: shown.to_owned(), aliases, source, is_category: false }
    }

    pub fn of(passage: &Passage, words: &[Token]) -> Self {
        let mut title = words.iter().take_while(|word| !word.is_mark("(")).filter(|x| x.is_word());
        let is_category = title.clone().next().is_some()
            && title.all(|word| word.is(Role::Category) || word.noun().is_some())
            && !words.iter().any(|word| word.shape == TokenKind::Digits);
        let shown = passage.text(words);
        let is_class =
            words.len() == 1 && has(&passage.lexicon.name_words(&shown), Role::Scaffolding);
        Self { is_category: is_category || is_class, ..Self::new(&shown, passage.source(words)) }
    }
}

/// Whether the list names classes of the content (`Consumable, Material`), and not its pieces.
pub fn is_taxonomy(names: &[Name], content: ContentType) -> bool {
    let categories = names.iter().filter(|name| name.is_category).count();
    content.has_categories() && categories > 0 && categories * 2 >= names.len()
}

/// Whether `words` are short enough for a name, and do not read like a remark.
pub fn can_be_name(words: &[Token]) -> bool {
    let Some(first) = words.first() else { return false };
    let width = |word: &Token| match word.shape {
        TokenKind::Unspaced => word.text.split(' ').count(),
        TokenKind::Mark => 0,
        _ => CHARACTERS_IN_A_WORD,
    };
    let is_remark = first.shape == TokenKind::Word
        && !first.capital
        && (first.meaning.number.is_some()
            || first.is_any(&[Role::Example, Role::Limit, Role::All])
            || words.iter().any(|word| word.is(Role::Function) && !word.is(Role::Slight)));
    first.is_word()
        && !is_remark
        && words.iter().map(width).sum::<usize>() <= MOST_WORDS * CHARACTERS_IN_A_WORD
        && !words.iter().all(|word| word.meaning.milestone.is_some())
        && !words.iter().any(|word| word.is_mark("=%×→<>"))
}

#[derive(Default)]
pub struct RunOnList {
    pub names: Vec<Name>,
    /// It follows a colon and has no `etc.`, so its length is a claim of its own.
    pub is_closed: bool,
    pub is_in_parentheses: bool,
}

/// The names after the colon, or in the parentheses, that `tokens` start with.
/// `stated` is how many the sentence says that there are.
pub fn run_on_list(passage: &Passage, tokens: &[Token], stated: Option<u32>) -> Option<RunOnList> {
    let (opening, rest) = tokens.split_first().filter(|(first, _)| first.is_mark(":("))?;
    let is_in_parentheses = opening.is_mark("(");
    let mut list =
        RunOnList { names: Vec::new(), is_closed: !is_in_parentheses, is_in_parentheses };
    let parts = parts(rest, stated);
    for part in &parts {
        let title = part.split(|token| token.is_mark("(")).next().unwrap_or_default();
        let is_padding = |token: &Token| token.is(Role::Etcetera) || token.shape == TokenKind::Mark;
        let start = title.iter().take_while(|token| is_padding(token)).count();
        let end = title.iter().rposition(|token| !is_padding(token)).map_or(start, |at| at + 1);
        let words = &title[start..end];
        list.is_closed &= !has(title, Role::Etcetera) && !title.iter().any(|x| x.is_mark("."));
        if can_be_name(words) {
            let mut name = Name::of(passage, words);
            name.aliases.extend(Name::of(passage, part).aliases);
            list.names.push(name);
        } else if !words.is_empty() {
            // `8 enemies (all on foot): Bat, Newt` has its list after the remark.
            let closing = rest.iter().position(|token| token.is_mark(")"))?;
            let after = &rest[closing + 1..];
            let goes_on = is_in_parentheses && after.first()?.is_mark(":");
            return goes_on.then(|| run_on_list(passage, after, stated))?;
        }
    }
    (list.names.len() >= 2).then_some(list)
}

/// The parts of a list, up to the end of its clause or of the parentheses that it is in. An `and`
/// is a part of a name, as in `Rope, Bow and Arrow, and Lamp`, if that gives the `stated` number.
fn parts(tokens: &[Token], stated: Option<u32>) -> Vec<&[Token]> {
    let (mut joints, mut end, mut depth) = (Vec::new(), tokens.len(), 0);
    for (at, token) in tokens.iter().enumerate() {
        if depth == 0 && token.is_mark(");—") {
            end = at;
            break;
        }
        depth += i32::from(token.is_mark("(")) - i32::from(token.is_mark(")"));
        if depth == 0 && (token.is_mark(",/") || token.is(Role::And)) {
            joints.push(at);
        }
    }
    let clause = &tokens[..end];
    let fewer = cut(clause, &without_inner_ands(clause, &joints));
    if stated == Some(fewer.len() as u32) { fewer } else { cut(clause, &joints) }
}

/// The `and` that closes a list follows its last comma: at once, or else anywhere after it.
fn without_inner_ands(tokens: &[Token], joints: &[usize]) -> Vec<usize> {
    let is_and = |at: usize| tokens.get(at).is_some_and(|token| token.is(Role::And));
    let Some(&last_comma) = joints.iter().rfind(|&&at| !is_and(at)) else { return joints.to_vec() };
    let closes =
        |at: usize| if is_and(last_comma + 1) { at == last_comma + 1 } else { at > last_comma };
    joints.iter().copied().filter(|&at| !is_and(at) || closes(at)).collect()
}

fn cut<'t>(tokens: &'t [Token], joints: &[usize]) -> Vec<&'t [Token]> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for &end in joints.iter().chain([&tokens.len()]) {
        parts.push(&tokens[start..end]);
        start = end + 1;
    }
    parts.retain(|part| !part.is_empty());
    parts
}
