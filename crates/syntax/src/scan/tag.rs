//! One HTML or JSX tag, with the spans of its attributes. Unlike an HTML tokenizer this knows that a
//! quote or `>` inside a template or expression ends nothing.

use super::script::expression_end;
use super::template::DELIMITERS;
use crate::text::Span;
use crate::{Attribute, Tag};

/// What the place of a tag allows in it.
#[derive(Clone, Copy, Default)]
pub(super) struct TagSyntax {
    pub jsx: bool,
    /// In a block quote, where a `>` that starts a line does not end the tag.
    pub quoted: bool,
}

/// Parses the tag whose `<` is at `start`, or returns how far it read.
pub(super) fn parse(text: &str, start: usize, context: TagSyntax) -> Result<Tag, usize> {
    let TagSyntax { jsx, quoted } = context;
    let mut cursor = Cursor { text, at: start + 1, jsx };
    let closing = cursor.eat("/");
    let is_fragment = jsx && cursor.rest().starts_with('>');
    if !is_fragment && !cursor.rest().starts_with(|first: char| first.is_ascii_alphabetic()) {
        return Err(cursor.at);
    }
    let name = cursor.take(|byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte));
    let mut attributes = Vec::new();
    loop {
        let gap = cursor.take(|byte| byte.is_ascii_whitespace());
        if quoted && text[gap].contains('\n') {
            cursor.take(|byte| b"> \t".contains(&byte));
        }
        let self_closing = cursor.eat("/>");
        if self_closing || cursor.eat(">") {
            return Ok(Tag {
                span: Span::new(start, cursor.at),
                name,
                closing,
                self_closing,
                attributes,
            });
        }
        if cursor.skip_template()? || (jsx && cursor.skip_expression()?) {
            continue;
        }
        if gap.is_empty() && cursor.at == name.end() {
            return Err(cursor.at);
        }
        // Browsers pass over a stray mark between attributes.
        if attributes.is_empty() || !(cursor.eat(",") || cursor.eat(";") || cursor.eat("\"")) {
            attributes.push(cursor.attribute()?);
        }
    }
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
    jsx: bool,
}

impl<'a> Cursor<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> Span {
        let start = self.at;
        self.at += self.rest().bytes().take_while(|&byte| wanted(byte)).count();
        Span::new(start, self.at)
    }

    fn skip_template(&mut self) -> Result<bool, usize> {
        let rest = self.rest();
        let mut known = DELIMITERS.iter().chain(&[("<?", "?>")]);
        match known.find(|(opener, _)| !self.jsx && rest.starts_with(opener)) {
            Some((_, closer)) => {
                self.at += rest.find(closer).ok_or(self.text.len())? + closer.len();
                Ok(true)
            }
            None => Ok(false),
        }
    }

    fn skip_expression(&mut self) -> Result<bool, usize> {
        let found = self.rest().starts_with('{');
        if found {
            self.at = expression_end(self.text, self.at)?;
        }
        Ok(found)
    }

    fn attribute(&mut self) -> Result<Attribute, usize> {
        if !self.rest().starts_with(|it: char| it.is_ascii_alphabetic() || "_:@#".contains(it)) {
            return Err(self.at);
        }
        let name = self.take(|byte| byte.is_ascii_alphanumeric() || b"-_.:@#".contains(&byte));
        let Some(assigned) = self.rest().trim_ascii_start().strip_prefix('=') else {
            return Ok(Attribute { span: name, name, value: None });
        };
        self.at = self.text.len() - assigned.trim_ascii_start().len();
        let value = self.value()?;
        Ok(Attribute { span: Span::new(name.start(), self.at), name, value: Some(value) })
    }

    fn value(&mut self) -> Result<Span, usize> {
        let start = self.at;
        if self.jsx && self.skip_expression()? {
            return Ok(Span::new(start, self.at));
        }
        let quote = ["\"", "'"].into_iter().find(|quote| self.eat(quote));
        let start = self.at;
        let ends = |byte: u8| match quote {
            Some(quote) => byte == quote.as_bytes()[0],
            None => byte.is_ascii_whitespace() || byte == b'>',
        };
        loop {
            self.take(|byte| !ends(byte) && byte != b'{' && byte != b'<');
            if !self.skip_template()? && !self.eat("{") && !self.eat("<") {
                break;
            }
        }
        let value = Span::new(start, self.at);
        if quote.is_none_or(|quote| self.eat(quote)) { Ok(value) } else { Err(self.at) }
    }
}
