//! A file's change as a unified diff that `git apply` takes.

use std::fmt::Write;

use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag, capture_diff_slices, group_diff_ops};

use super::Revision;

const CONTEXT_LINES: usize = 3;

/// `name` is the file's path as the diff is to give it.
pub fn unified(file: &Revision, name: &str) -> String {
    // As for git, only `\n` ends a line.
    let [old, new] = [&file.before, &file.after]
        .map(|text| text.as_deref().unwrap_or_default().split_inclusive('\n').collect::<Vec<_>>());
    let label = |side, exists: bool| if exists { header(side, name) } else { "/dev/null".into() };
    let (from, to) = (label('a', file.before.is_some()), label('b', file.after.is_some()));
    let mut diff = format!("--- {from}\n+++ {to}\n");
    for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT_LINES) {
        _ = writeln!(diff, "{}", UnifiedHunkHeader::new(&hunk));
        for line in hunk.iter().flat_map(|step| step.iter_changes(&old, &new)) {
            diff.push(match line.tag() {
                ChangeTag::Equal => ' ',
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
            });
            diff.push_str(line.value());
            if !diff.ends_with('\n') {
                diff.push_str("\n\\ No newline at end of file\n");
            }
        }
    }
    diff
}

/// As git writes a name: in C's quotes if it holds anything odd, and closed by a tab if a space.
fn header(side: char, name: &str) -> String {
    let is_odd = |c: char| c.is_control() || matches!(c, '"' | '\\');
    if !name.contains(is_odd) {
        return format!("{side}/{name}{}", if name.contains(' ') { "\t" } else { "" });
    }
    let escaped = |c: char| match is_odd(c) {
        true => c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
        false => c.to_string(),
    };
    format!("\"{side}/{}\"", name.chars().map(escaped).collect::<String>())
}
