//! `mv`, `rename` and `links`: small projects in, changed files out.

mod headings;
mod lists;
mod moves;
mod properties;
mod redirects;

use crate::testing::Sandbox;

type Files<'a> = &'a [(&'a str, &'a str)];

/// Runs a command that must succeed, asserts the texts of `after`, and that `undo` restores every
/// byte. Gives what the command printed.
#[track_caller]
fn changes(command: &str, before: Files, after: Files) -> String {
    let project = Sandbox::new(before);
    let original = project.snapshot();
    let output = project.run(command);
    assert_eq!(output.exit, 0, "{output:?}");
    for (path, text) in after {
        assert_eq!(project.read(path), *text, "{path}");
    }
    let undone = project.run("undo");
    assert_eq!(undone.exit, 0, "{undone:?}");
    assert_eq!(project.snapshot(), original);
    output.stdout
}

/// Asserts that a command is refused with these words, and changes nothing.
#[track_caller]
fn refuses(project: &Sandbox, command: &str, words: &str) {
    let original = project.snapshot();
    let output = project.run(command);
    assert!(output.exit == 2 && output.stderr.contains(words), "{command}: {output:?}");
    assert_eq!(project.snapshot(), original);
}
