//! The name that a mistyped one most likely meant.

use super::fold_case;

/// The candidate fewest edits from `name`, letter case apart, if a slip of the hand could explain
/// the difference. The earlier candidate wins a tie. Linear in the candidates, so for short lists.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = fold_case(name);
    let allowed = name.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed * char::MAX.len_utf8())
        .map(|candidate| (strsim::osa_distance(&name, &fold_case(candidate)), candidate))
        .filter(|&(edits, _)| edits <= allowed)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}
