//! A file's change as a unified diff that `git apply` takes.

use std::fmt::Write;
use std::ops::Range;

use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{ChangeTag, DiffOp, group_diff_ops};

use super::Revision;

const CONTEXT_LINES: usize = 3;

/// `name` is the file's path as the diff is to give it.
pub fn unified(file: &Revision, name: &str) -> String {
    hunks(file, name, name)
}

/// In git's own form, which alone can say that a file is renamed. `file` is any change to its text.
pub fn with_rename(file: Option<&Revision>, from: &str, to: &str) -> String {
    let [a, b] = [header("a/", from), header("b/", to)];
    let mut diff =
        format!("diff --git {} {}\n", a.trim_end_matches('\t'), b.trim_end_matches('\t'));
    if from != to {
        for (word, name) in [("from", from), ("to", to)] {
            _ = writeln!(diff, "rename {word} {}", header("", name).trim_end_matches('\t'));
        }
    }
    diff + &file.map(|file| hunks(file, from, to)).unwrap_or_default()
}

fn hunks(file: &Revision, old_name: &str, new_name: &str) -> String {
    // As for git, only `\n` ends a line.
    let [old, new] = [&file.before, &file.after]
        .map(|text| text.as_deref().unwrap_or_default().split_inclusive('\n').collect::<Vec<_>>());
    let label = |side, name, exists| if exists { header(side, name) } else { "/dev/null".into() };
    let from = label("a/", old_name, file.before.is_some());
    let to = label("b/", new_name, file.after.is_some());
    let mut diff = format!("--- {from}\n+++ {to}\n");
    for hunk in group_diff_ops(steps(&old, &new), CONTEXT_LINES) {
        let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else { continue };
        let removed = lines(first.old_range().start..last.old_range().end);
        let added = lines(first.new_range().start..last.new_range().end);
        _ = writeln!(diff, "@@ -{removed} +{added} @@");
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

/// `capture_diff_slices` would do, but it has all six algorithms compiled, which takes 20 seconds.
fn steps(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut steps = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut steps, old, 0..old.len(), new, 0..new.len());
    steps.into_inner().into_inner().into_ops()
}

/// As the head of a hunk gives them. An empty range is named by the line before it.
fn lines(range: Range<usize>) -> String {
    match range.len() {
        0 => format!("{},0", range.start),
        1 => range.end.to_string(),
        count => format!("{},{count}", range.start + 1),
    }
}

/// As git writes a name: in C's quotes if it holds anything odd, and closed by a tab if a space.
fn header(side: &str, name: &str) -> String {
    let is_odd = |c: char| c.is_control() || matches!(c, '"' | '\\');
    if !name.contains(is_odd) {
        return format!("{side}{name}{}", if name.contains(' ') { "\t" } else { "" });
    }
    let escaped = |c: char| match is_odd(c) {
        true => c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
        false => c.to_string(),
    };
    format!("\"{side}{}\"", name.chars().map(escaped).collect::<String>())
}
