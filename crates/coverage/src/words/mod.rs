//! What words mean: the tables of all languages, and the types that a project adds to them.

mod chinese;
mod content_type;
mod english;
mod foreign;
mod language;
mod spanish;
mod token;

use canonry_syntax::prose::{Ending, Inflection, Phrases, base_forms, plural, singular, spaced};

pub use content_type::ContentType;
pub use foreign::WordTally;
use language::Language;
pub use language::{Milestone, Role, Usage};
use token::Meaning;
pub use token::{Noun, Token, TokenKind, has};

pub const LANGUAGES: [&Language; 3] = [&english::ENGLISH, &chinese::CHINESE, &spanish::SPANISH];

pub struct Lexicon {
    /// By the texts of a phrase's tokens. Each language lists the forms of its own words.
    meanings: Phrases<Meaning>,
    added_types: Vec<String>,
}

/// A name without what spellings of one name differ in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key(pub Vec<String>);

impl Key {
    /// Equal for `Thornlash` and `ThornLash`, but not for `1-11` and `11-1`.
    pub fn joined(&self) -> String {
        let is_digit = |c: char| c.is_ascii_digit();
        let mut joined = String::new();
        for word in &self.0 {
            if joined.ends_with(is_digit) && word.starts_with(is_digit) {
                joined.push('-');
            }
            joined.push_str(word);
        }
        joined
    }

    pub fn without_numbers(mut self) -> Self {
        self.0.retain(|word| !word.bytes().all(|byte| byte.is_ascii_digit()));
        self
    }
}

impl Lexicon {
    pub fn built_in() -> Self {
        let meanings = Phrases::new(token::SPLITTER, Inflection::None);
        let mut lexicon = Self { meanings, added_types: Vec::new() };
        for language in LANGUAGES {
            lexicon.add_language(language);
        }
        lexicon
    }

    fn add_language(&mut self, language: &Language) {
        for &(content, usage, nouns) in language.nouns {
            for noun in nouns.split(',') {
                self.add_noun(content, usage, noun, &(language.plural)(noun));
            }
        }
        for (number, word) in listed(language.numbers) {
            self.entry(word).number = Some(number);
            for (units, last) in listed(language.numbers) {
                if number % 10 == 0 && units < 10 {
                    self.entry(&format!("{word} {last}")).number = Some(number + units);
                }
            }
        }
        for (milestone, word) in listed(language.milestones) {
            self.entry(word).milestone = Some(milestone);
        }
        for (role, word) in listed(language.words).chain(listed(language.inflected)) {
            self.entry(word).add(role);
        }
        for (role, word) in listed(language.inflected) {
            for form in (language.inflections)(word) {
                self.entry(&form).add(role);
            }
        }
    }

    fn entry(&mut self, phrase: &str) -> &mut Meaning {
        let tokens = token::cut(phrase);
        self.meanings.slot_of_words(tokens.iter().map(|token| &token.text)).get_or_insert_default()
    }

    fn add_noun(&mut self, content: ContentType, usage: Usage, one: &str, many: &str) {
        self.entry(one).noun = Some(Noun { content, usage, plural: false });
        self.entry(many).noun = Some(Noun { content, usage, plural: true });
    }

    /// For a noun of the project's own, whose singular is only a guess from its spelling.
    fn add_own_noun(&mut self, content: ContentType, one: &str, many: &str) {
        let usage = Usage::Anywhere;
        self.add_noun(content, usage, one, many);
        // `zombies` is not from `zomby`.
        for other in base_forms(many, &[Ending::S]) {
            self.entry(&other).noun.get_or_insert(Noun { content, usage, plural: false });
        }
    }

    /// Gives a type more nouns, each in either number, and makes the type if it is new.
    pub fn configure(&mut self, name: &str, nouns: &[String]) -> ContentType {
        let known = content_type::BUILT_IN.iter().find(|(_, own)| own.eq_ignore_ascii_case(name));
        let content = known.map_or(ContentType::Configured(self.added_types.len()), |row| row.0);
        let own_name = known.is_none().then(|| name.replace('_', " "));
        self.added_types.extend(known.is_none().then(|| name.to_owned()));
        for noun in own_name.iter().chain(nouns).map(|noun| noun.to_lowercase()) {
            let (one, many) = both_numbers(&noun);
            self.add_own_noun(content, &one, &many);
        }
        content
    }

    /// Makes a type of `name`, if that is one plural English word that means nothing else yet.
    pub fn learn(&mut self, name: &str) {
        use Role::{Filler, Kind, NotContent, Scaffolding};
        let [word] = &self.name_words(name)[..] else { return };
        let Some(one) = singular(&word.text) else { return };
        let is_taken = |word: &Token| {
            word.content().is_some() || word.is_any(&[Filler, Scaffolding, Kind, NotContent])
        };
        if !is_taken(word) && !self.tokens(&one).iter().any(is_taken) {
            let content = ContentType::Learned(self.added_types.len());
            self.added_types.push(word.text.clone());
            self.add_own_noun(content, &one, &word.text);
        }
    }

    /// Makes a type of a noun that the design counts, in either number, unless it is one already.
    pub fn state(&mut self, noun: &str) -> Option<ContentType> {
        let (one, many) = both_numbers(noun);
        let mut known = [&one, &many].map(|form| self.tokens(form)).into_iter();
        if known.any(|words| matches!(&words[..], [word] if word.noun().is_some())) {
            return None;
        }
        let content = ContentType::Stated(self.added_types.len());
        self.add_own_noun(content, &one, &many);
        self.added_types.push(many);
        Some(content)
    }

    pub fn name(&self, content: ContentType) -> &str {
        match content {
            ContentType::Configured(index)
            | ContentType::Learned(index)
            | ContentType::Stated(index) => &self.added_types[index],
            _ => content_type::BUILT_IN.iter().find(|row| row.0 == content).map_or("", |row| row.1),
        }
    }

    /// The tokens of prose. The longest phrase that has a meaning is one token.
    pub fn tokens(&self, text: &str) -> Vec<Token> {
        let mut rest = token::cut(text).into_iter();
        let mut tokens = Vec::with_capacity(rest.len());
        loop {
            let words = rest.as_slice().iter().map(|token| (&token.text, token.range.clone()));
            let phrase = self.meanings.opening_words(words);
            let Some(mut token) = rest.next() else { break };
            if let Some(found) = phrase {
                token.meaning = *found.value;
                if found.words > 1 {
                    (token.text, token.range) = (found.phrase.to_owned(), found.range);
                    rest.nth(found.words - 2);
                }
            }
            if token.shape == TokenKind::Digits {
                token.meaning.number = token.text.parse().ok();
            }
            if token.is(Role::OnlyAlone) && rest.as_slice().first().is_some_and(Token::is_word) {
                token.meaning.milestone = None;
            }
            tokens.push(token);
        }
        tokens
    }

    /// The words of a name or an identifier, however it joins them.
    pub fn name_words(&self, name: &str) -> Vec<Token> {
        self.tokens(&spaced(name))
    }

    /// The words of a name that say what it is about.
    pub fn telling_words(&self, name: &str) -> Vec<Token> {
        let mut words = self.name_words(name);
        words.retain(|word| !word.is(Role::Filler));
        words
    }

    /// The key of the name of a piece of `content`: `BP_Enemy_Bat_01` gives `bat 1`.
    pub fn key(&self, name: &str, content: ContentType) -> Key {
        let words = self.name_words(name);
        let tells = |word: &&Token| {
            !word.is_any(&[Role::Filler, Role::Affix])
                && !word.content().is_some_and(|named| named.covers(content))
        };
        let keeps_all = !words.iter().any(|word| tells(&word));
        let kept = words.iter().filter(|word| keeps_all || tells(word));
        let parts = kept.flat_map(|word| word.text.split(' '));
        let plain = |part: &str| part.parse::<u64>().map_or(part.to_owned(), |n| n.to_string());
        Key(parts.map(plain).collect())
    }
}

/// The singular and the plural of a noun that is in either.
fn both_numbers(noun: &str) -> (String, String) {
    let (head, last) = noun.rsplit_once(' ').unwrap_or(("", noun));
    match singular(last) {
        Some(one) => (format!("{head} {one}"), noun.to_owned()),
        None if noun.is_ascii() => (noun.to_owned(), plural(noun)),
        None => (noun.to_owned(), noun.to_owned()),
    }
}

fn listed<T: Copy>(rows: &'static [(T, &str)]) -> impl Iterator<Item = (T, &'static str)> {
    rows.iter().flat_map(|&(value, words)| words.split(',').map(move |word| (value, word.trim())))
}
