//! Keeps docs/rules equal to the declarations. `UPDATE_DOCS=1 cargo test` writes it anew.

use std::path::Path;

use canonry_engine::audits::KINDS;
use canonry_model::AuditKind;
use canonry_report::rule_page;

fn page(kind: &AuditKind) -> String {
    let rows = kind.rules.iter().map(|rule| {
        format!(
            "| [`{0}`](#{0}) | {1} | {2} | {3} |\n",
            rule.name,
            rule.severity,
            rule.group,
            rule.summary.replace('|', "\\|")
        )
    });
    let pages = kind.rules.iter().map(|rule| format!("\n{}", rule_page::rule(kind, rule)));
    format!(
        "<!-- Made from the rule declarations by `UPDATE_DOCS=1 cargo test`. -->\n\n\
         # Rules of the {0} audit\n\n\
         [The audit's own page](../{0}.md) says how to run it. Examples show an invisible character as `<U+200B>`, \
         and leave out the files that any project of the kind has.\n\n\
         | Rule | Severity | Group | Reports |\n| --- | --- | --- | --- |\n{1}{2}",
        kind.name,
        rows.collect::<String>(),
        pages.collect::<String>(),
    )
}

#[test]
fn rule_pages_are_current() {
    for kind in KINDS {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/rules/{}.md", kind.name));
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, page(kind)).unwrap();
        }
        let is_current = std::fs::read_to_string(&path).is_ok_and(|written| written == page(kind));
        assert!(is_current, "{} is out of date: run `UPDATE_DOCS=1 cargo test`", path.display());
    }
}
