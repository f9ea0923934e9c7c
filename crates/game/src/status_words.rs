//! The words of a status that mean the same in every layout, and in the game's own data. Each list
//! is parted by commas.

use canonry_syntax::prose::folded_words;

/// The thing is no longer a part of the game.
pub const DROPPED: &str =
    "cut, deprecated, removed, superseded, retired, merged, 废弃, 已废弃, 已删除";

/// Somebody has stopped the work, so no fix writes over such a status.
pub(crate) const ON_HOLD: &str = "needs revision, needs-revision, blocked";

/// The words of `list` that `text` opens with, as `text` writes them.
pub(crate) fn opening<'t>(text: &'t str, list: &str) -> Option<&'t str> {
    list.split(", ").find_map(|words| {
        let (start, rest) = text.split_at_checked(words.len())?;
        let is_cut_short = rest.starts_with(|c: char| c.is_ascii_alphabetic());
        (start.to_lowercase() == words && !is_cut_short).then_some(start)
    })
}

pub(crate) fn is_on_hold(status: &str) -> bool {
    opening(status, ON_HOLD).is_some()
}

/// Whether any word of `status` says so, as in `now deprecated`.
pub(crate) fn is_dropped(status: &str) -> bool {
    let words = folded_words(status);
    DROPPED.split(", ").any(|sign| {
        if sign.is_ascii() { words.iter().any(|word| word == sign) } else { status.contains(sign) }
    })
}
