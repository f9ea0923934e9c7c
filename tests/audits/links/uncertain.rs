//! Sites whose URLs are not known, and what the summary says of any site.

use super::{LINK_RULES, verdicts};
use crate::testing::{Sandbox, fixed};

const UNPROFILED: &[(&str, &str)] = &[
    (
        "docs/a.md",
        "[a](b.md#diet)\n[MAYBE](/B)\n[MAYBE](/none)\n[MAYBE](b.md#size)\n[MAYBE](B.md)\n[BAD](pike.md)\n![BAD](/pike.png)\n",
    ),
    ("docs/b.md", "## Diet\n"),
    ("rspress.config.ts", "export default {}\n"),
];

#[test]
fn a_site_without_a_profile_gets_the_verdicts_of_any_renderer_and_no_fix() {
    verdicts(UNPROFILED);
    assert_eq!(fixed(LINK_RULES, UNPROFILED), UNPROFILED[0].1);
}

#[test]
fn the_summary_names_the_generator_the_counts_and_the_commonest_reason() {
    let sandbox = Sandbox::new(UNPROFILED);
    let text = sandbox.run("check").stdout;
    assert!(text.contains("rspress, recognised, but with no profile"), "{text}");
    assert!(text.contains("1 ok, 2 broken, 4 unknown") && text.contains("--built"), "{text}");
    let details = &sandbox.json("content")["audits"][0]["details"];
    assert_eq!(details["sites"][0]["uncertain"], "no-profile");
    assert_eq!(details["links"]["reasons"][0]["count"], 4);
}

#[test]
fn computed_urls_leave_files_and_a_pages_own_ids_to_be_judged() {
    let page = "[MAYBE](/Fish/Eel/)\n[BAD](#size)\n![BAD](./eel.png)\n[a](#diet)\n\n## Diet\n";
    let files = [
        ("src/content/docs/Fish/Eel.md", page),
        ("astro.config.mjs", "export default { integrations: [starlight({})] }\n"),
        ("src/content.config.ts", "const docs = { loader: docsLoader({ generateId: keep }) }\n"),
    ];
    verdicts(&files);
    assert_eq!(fixed(LINK_RULES, &files), page);
}

#[test]
fn a_custom_slug_function_gets_no_fix_of_a_fragment() {
    let page = "[BAD](#winter-fed)\n\n## Winter feed\n";
    let files =
        [("docs/a.md", page), ("mkdocs.yml", "markdown_extensions:\n- toc: {slugify: own}\n")];
    verdicts(&files);
    assert_eq!(fixed(LINK_RULES, &files), page);
}
