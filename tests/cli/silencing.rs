//! `--select`, `--ignore`, overrides and ignore comments silence what they name, and nothing else.

use crate::Sandbox;

const PAGE: &str = "docs/a.md";

#[test]
fn choices_before_and_after_the_command_add_up() {
    let text = "# Tides\n\nThe ti\u{200b}de  turns.\n";
    let project = Sandbox::new(&[(PAGE, text)]);
    project.run("--ignore zero-width-present fix --ignore typo-double-space");
    assert_eq!(project.read(PAGE), text);
    let both = project
        .run("--select zero-width-present check --select typo-double-space --format concise");
    assert_eq!(both.stdout.lines().count(), 2);
}

#[test]
fn a_reason_silences_nothing_and_a_mistyped_rule_is_named() {
    let text = "<!-- canonry-ignore php-tag since the content is old -->\n[a](gone.md)\n\n\
                <!-- canonry-ignore link-internal-brokne -->\n[b](gone.md)\n\n\
                <!-- canonry-ignore link-internal-broken until the page is written -->\n[c](gone.md)\n";
    let output =
        Sandbox::new(&[(PAGE, text)]).run("check --select link-internal-broken --format concise");
    assert_eq!(output.stdout.lines().count(), 2);
    let warnings: Vec<&str> =
        output.stderr.lines().filter(|line| line.starts_with("warning:")).collect();
    let [warning] = warnings[..] else { panic!("{output:?}") };
    assert!(
        warning.contains("docs/a.md:4")
            && warning.ends_with("did you mean `link-internal-broken`?")
    );
}

#[test]
fn the_last_override_that_covers_a_file_wins() {
    let config = "[[overrides]]\npaths = ['old']\nrules = { content = 'off' }\n\
                  [[overrides]]\npaths = ['docs/old/k*.md']\nrules = { CC6 = 'error' }\n";
    let broken = "[a](gone.md)\n";
    let project = Sandbox::new(&[
        ("canonry.toml", config),
        ("docs/old/a.md", broken),
        ("docs/old/kept.md", broken),
        ("docs/older.md", broken),
    ]);
    let output = project.run("check --select link-internal-broken --format concise");
    let starts: Vec<_> =
        output.stdout.lines().filter_map(|line| line.split(" link-").next()).collect();
    assert_eq!(starts, ["docs/old/kept.md:1:5: error", "docs/older.md:1:5: warning"]);
}
