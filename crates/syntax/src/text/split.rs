//! Splitting at an ASCII mark. A run does this to millions of paths, and the methods of `str` take
//! several times as long, since they decode each character or are slow to start.

/// Like `str::split`.
#[inline]
pub fn split(text: &str, mark: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some((first, later)) = split_first(text, mark) else { return Some(text) };
        rest = Some(later);
        Some(first)
    })
}

/// Like `str::split_once`.
#[inline]
pub fn split_first(text: &str, mark: u8) -> Option<(&str, &str)> {
    let index = memchr::memchr(mark, text.as_bytes())?;
    Some((&text[..index], &text[index + 1..]))
}

/// Like `str::rsplit_once`.
#[inline]
pub fn split_last(text: &str, mark: u8) -> Option<(&str, &str)> {
    let index = memchr::memrchr(mark, text.as_bytes())?;
    Some((&text[..index], &text[index + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_splits_as_the_standard_method_does() {
        for text in ["", "/", "a", "/é//b/", "a/b"] {
            assert!(split(text, b'/').eq(text.split('/')), "{text}");
            assert_eq!(split_first(text, b'/'), text.split_once('/'));
            assert_eq!(split_last(text, b'/'), text.rsplit_once('/'));
        }
    }
}
