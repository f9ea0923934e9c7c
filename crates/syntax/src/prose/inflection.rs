//! The endings of English words.
//!
//! A *base form* is a word without its ending: `stop` of `stopped`. Spelling alone often leaves
//! several (`axes` is from `ax` or `axe`). A caller that knows which words exist tries all the
//! [`base_forms`]; one that does not takes the likeliest, from [`singular`].

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    S,
    Es,
    /// In the place of `y`.
    Ies,
    /// The plurals that follow no rule.
    Irregular,
    Ed,
    Ing,
}

/// Each singular with its plural.
const IRREGULAR: &[(&str, &str)] = &[("child", "children")];

/// The words of which one of `endings` could have made `word`, which is in lower case. They come
/// in the order of `endings`, and most do not exist.
pub fn base_forms<'w>(word: &'w str, endings: &[Ending]) -> Vec<Cow<'w, str>> {
    let mut forms = Vec::new();
    each_base_form(word, endings, |form| forms.push(form));
    forms
}

/// The same without a list, for one who tries every word of a text.
pub(super) fn each_base_form<'w>(
    word: &'w str,
    endings: &[Ending],
    mut visit: impl FnMut(Cow<'w, str>),
) {
    for &ending in endings {
        let Some(stem) = stem(word, ending) else { continue };
        if ending == Ending::Ies {
            visit([stem, "y"].concat().into());
            continue;
        }
        visit(stem.into());
        // A vowel may take the place of a silent `e` (`making`), or double a letter (`running`).
        if matches!(ending, Ending::Ed | Ending::Ing) {
            visit([stem, "e"].concat().into());
        }
        if matches!(ending, Ending::Es | Ending::Ed | Ending::Ing)
            && let Some((at, last)) = stem.char_indices().next_back()
            && stem[..at].ends_with(last)
        {
            visit(stem[..at].into());
        }
    }
}

/// What is left of `word` without `ending`, if it has that.
#[inline]
fn stem(word: &str, ending: Ending) -> Option<&str> {
    match ending {
        Ending::S => word.strip_suffix('s'),
        Ending::Es => word.strip_suffix("es"),
        Ending::Ies => word.strip_suffix("ies"),
        Ending::Irregular => IRREGULAR.iter().find(|row| row.1 == word).map(|row| row.0),
        Ending::Ed => word.strip_suffix("ed"),
        Ending::Ing => word.strip_suffix("ing"),
    }
}

/// The regular plural of a noun in lower case.
pub fn plural(noun: &str) -> String {
    if let Some(stem) = noun.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o', 'u'])
    {
        return format!("{stem}ies");
    }
    if takes_es(noun) { format!("{noun}es") } else { format!("{noun}s") }
}

/// The likeliest singular of a word in lower case, if it looks like a regular English plural.
pub fn singular(word: &str) -> Option<String> {
    let is_english = word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    // `boss`, `bonus` and `axis` are singular.
    if !is_english || ["ss", "us", "is"].iter().any(|ending| word.ends_with(ending)) {
        return None;
    }
    if let Some(stem) = stem(word, Ending::Ies) {
        return Some(format!("{stem}y"));
    }
    if let Some(stem) = stem(word, Ending::Es) {
        // `bases` and `houses` are far commoner than `gases`.
        let has_silent_e = stem.ends_with('s') && !stem.ends_with("ss") && !stem.ends_with("tus");
        if takes_es(stem) && !has_silent_e {
            return Some(stem.to_owned());
        }
    }
    stem(word, Ending::S).map(str::to_owned)
}

fn takes_es(noun: &str) -> bool {
    ["s", "x", "ch", "sh", "hero"].iter().any(|ending| noun.ends_with(ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn singular_undoes_plural() {
        for noun in ["enemy", "key", "boss", "status", "base", "torch", "hero", "level"] {
            assert_eq!(singular(&plural(noun)).as_deref(), Some(noun));
            assert_eq!(singular(noun), None);
        }
    }

    #[test]
    fn base_forms_undo_only_the_endings_asked_for() {
        assert_eq!(base_forms("axes", &[Ending::S, Ending::Es]), ["axe", "ax"]);
        assert_eq!(base_forms("running", &[Ending::Ing]), ["runn", "runne", "run"]);
        assert_eq!(base_forms("children", &[Ending::Irregular]), ["child"]);
        assert!(base_forms("running", &[Ending::S]).is_empty());
    }
}
