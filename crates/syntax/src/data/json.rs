//! JSON with spans, comments and trailing commas, none of which `serde_json` gives. It still decodes
//! every string and judges every number.

use super::repeats::{Repeats, without_repeats};
use crate::text::Span;
use crate::{Data, DataError, Entry, MAX_DEPTH, Value};

pub(super) fn parse(text: &str, part: Span, repeats: Repeats) -> Result<Value, DataError> {
    let mut reader = Reader { text, part, rest: &text[part], repeats };
    let value = reader.value(0)?;
    reader.skip_blanks();
    if reader.rest.is_empty() { Ok(value) } else { Err(reader.error("text after the value")) }
}

/// The value with which `part` starts, whatever follows it.
pub(crate) fn leading(text: &str, part: Span) -> Result<Value, DataError> {
    Reader { text, part, rest: &text[part], repeats: Repeats::Refuse }.value(0)
}

struct Reader<'a> {
    text: &'a str,
    part: Span,
    rest: &'a str,
    repeats: Repeats,
}

impl Reader<'_> {
    fn offset(&self) -> usize {
        self.part.end() - self.rest.len()
    }

    fn error(&self, message: &str) -> DataError {
        DataError::at(message, self.text, self.part, self.offset())
    }

    fn skip_blanks(&mut self) {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let closer = match self.rest.as_bytes() {
                [b'/', b'/', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                _ => return,
            };
            self.rest = self.rest[2..].split_once(closer).map_or("", |(_, after)| after);
        }
    }

    fn eat(&mut self, expected: char) -> bool {
        self.skip_blanks();
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self, depth: usize) -> Result<Value, DataError> {
        self.skip_blanks();
        let start = self.offset();
        if depth > MAX_DEPTH {
            return Err(DataError::too_deep(Span::at(start)));
        }
        let data = if self.eat('{') {
            let entries = self.sequence('}', |reader| reader.entry(depth + 1))?;
            Data::Map(without_repeats(entries, self.repeats)?)
        } else if self.eat('[') {
            Data::List(self.sequence(']', |reader| reader.value(depth + 1))?)
        } else if self.rest.starts_with('"') {
            Data::String(self.string()?)
        } else {
            self.word()?
        };
        Ok(Value { data, span: Span::new(start, self.offset()) })
    }

    fn sequence<T>(
        &mut self,
        closer: char,
        mut item: impl FnMut(&mut Self) -> Result<T, DataError>,
    ) -> Result<Vec<T>, DataError> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.eat(',') && !self.rest.starts_with(closer) {
                return Err(self.error(&format!("expected `,` or `{closer}`")));
            }
        }
        Ok(items)
    }

    fn entry(&mut self, depth: usize) -> Result<Entry, DataError> {
        if !self.rest.starts_with('"') {
            return Err(self.error("expected a key in double quotes"));
        }
        let start = self.offset();
        let key = self.string()?;
        let key_span = Span::new(start, self.offset());
        if !self.eat(':') {
            return Err(self.error("expected `:`"));
        }
        Ok(Entry { key, key_span, value: self.value(depth)? })
    }

    fn string(&mut self) -> Result<String, DataError> {
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let Some(Ok(string)) = strings.next() else {
            return Err(self.error("a string is not closed on its line, or has a bad escape"));
        };
        self.rest = &self.rest[strings.byte_offset()..];
        Ok(string)
    }

    fn word(&mut self) -> Result<Data, DataError> {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let (word, rest) = self.rest.split_at(self.rest.bytes().take_while(is_word).count());
        let data = match serde_json::from_str(word) {
            Ok(serde_json::Value::Null) => Data::Null,
            Ok(serde_json::Value::Bool(flag)) => Data::Bool(flag),
            Ok(_) => Data::Number(word.to_owned()),
            Err(_) => return Err(self.error("expected a value")),
        };
        self.rest = rest;
        Ok(data)
    }
}
