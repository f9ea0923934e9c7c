//! What holds for any page, and what the loop does with fixes that misbehave.

use std::sync::Arc;

use canonry::host::Disk;
use canonry_engine::fix::{Draft, safely_fixed};
use canonry_engine::{Request, Session};
use canonry_model::{Change, Fix, Location, Safety};
use canonry_project::Files;
use canonry_project::Workdir;
use canonry_syntax::text::{RelPath, Span};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::testing::Sandbox;

const PAGE: &str = "docs/page.md";

/// Blocks as they are written, and as the safe fixes leave them.
const BLOCKS: &[(&str, &str)] = &[
    ("The lan\u{200b}tern is lit.", "The lantern is lit."),
    ("Die Fähre  legt ab.", "Die Fähre legt ab."),
    ("Ebb \u{200b} and flow,, all day.", "Ebb and flow, all day."),
    ("**Pilot: **Åsa 🚢", "**Pilot:** Åsa 🚢"),
    ("- 灯台 is  tall\n- and white", "- 灯台 is tall\n- and white"),
    ("> A gull  cried.\n> Then rain.", "> A gull cried.\n> Then rain."),
    ("Type `a  b,,\u{200b}` here.", "Type `a  b,,\u{200b}` here."),
    ("```text\nx  y,, **z **w\u{200b}\n```", "```text\nx  y,, **z **w\u{200b}\n```"),
    (
        "| Tide  | Time |\n| ----- | ---- |\n| Low   | Noon |",
        "| Tide  | Time |\n| ----- | ---- |\n| Low   | Noon |",
    ),
    ("Cafe\u{301} by the quay.", "Cafe\u{301} by the quay."),
];

/// Pieces that mean different things beside each other.
const SCRAPS: &[&str] = &[
    "tide", "é", "灯", " ", "  ", "\n", "\n\n", "\r\n", "\r", "\t", "\u{200b}", "\u{a0}", "\u{ad}",
    "\u{feff}", "*", "**", "_", "`", "```", "[", "](", ")", "<b>", "</b>", "<!--", "-->", "&nbsp;",
    "&amp;", ",", ",,", ".", "\"", "--", "# ", "- ", "> ", "|", "\\", "Ã©", "â€™", "---\n",
    "title: ", "{{", "}}",
];

/// A page as it might be saved, and what the safe fixes make of it.
fn page() -> impl Strategy<Value = (String, String)> {
    let blocks = prop::collection::vec(select(BLOCKS), 1..8);
    let saved =
        (select(&["", "\u{feff}"][..]), select(&["\n", "\r\n"][..]), select(&["", "\n"][..]));
    (blocks, saved).prop_map(|(blocks, (bom, line_end, last))| {
        let (before, after): (Vec<_>, Vec<_>) = blocks.into_iter().unzip();
        let save = |blocks: Vec<&str>| {
            let body = blocks.join("\n\nThen.\n\n");
            format!("{bom}---\ntitle:  'Quay'  # kept\n---\n\n{body}{last}").replace('\n', line_end)
        };
        (save(before), save(after))
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn safe_fixes_change_their_own_bytes_and_no_others((before, after) in page()) {
        let sandbox = Sandbox::new(&[(PAGE, &before)]);
        sandbox.run("fix --ignore bom-present");
        prop_assert_eq!(sandbox.read(PAGE), after);
    }

    #[test]
    fn any_text_settles_in_one_run_and_undo_restores_it(scraps in prop::collection::vec(select(SCRAPS), 1..60)) {
        let text = scraps.concat();
        let sandbox = Sandbox::new(&[(PAGE, &text)]);
        let output = sandbox.run("fix --review --yes");
        prop_assert!(output.exit < 2 && !output.stderr.contains("rounds"), "{output:?}");
        prop_assert_eq!(sandbox.run("fix --review --diff").stdout, "");
        sandbox.run("undo");
        prop_assert_eq!(sandbox.read(PAGE), text);
    }
}

fn session(sandbox: &Sandbox) -> Session {
    let (root, today) = (sandbox.root(), jiff::civil::date(2026, 3, 27));
    let (files, workdir) = (Files::new(Disk::new(root)), Workdir::new(root, root));
    Session::open(files, workdir, Arc::default(), Request::new(today)).unwrap()
}

/// Replaces the first `old` in the `text` of the page.
fn replacing(text: &str, old: &str, new: &str) -> Fix {
    let span = Span::new(0, old.len()).shifted(text.find(old).unwrap());
    Fix::safe(
        new.to_owned(),
        [Change::Edit(Location::new(&RelPath::new(PAGE), span), new.to_owned())],
    )
}

#[test]
fn a_fix_that_does_harm_is_dropped_and_its_neighbours_are_made() {
    let text = "---\ntitle: Quay\n---\n\nOne gull, two boats, three bells.\n";
    let sandbox = Sandbox::new(&[(PAGE, text)]);
    let mut session = session(&sandbox);
    let mut draft = Draft::new(&mut session).unwrap();
    let fixes =
        [("Quay", "[Quay"), ("gull", "tern"), ("boats", "<?php echo 1; ?>"), ("bells", "buoys")];
    let fixes = fixes.map(|(old, new)| replacing(text, old, new));
    assert!(draft.make(&fixes.each_ref()).unwrap());

    let after = draft.changeset().revisions().next().unwrap().after.clone();
    assert_eq!(
        after.as_deref(),
        Some("---\ntitle: Quay\n---\n\nOne tern, two boats, three buoys.\n")
    );
    let reasons: Vec<&str> = draft.dropped().iter().map(|fix| fix.reason.as_str()).collect();
    assert_eq!(
        reasons,
        ["it would make the front matter unparsable", "it would add the error `php-tag`"]
    );
}

#[test]
fn a_safe_fix_must_not_split_a_paragraph() {
    let text = "# Quay\n\nOne gull,\nthen\ntwo boats.\n";
    let sandbox = Sandbox::new(&[(PAGE, text)]);
    let mut session = session(&sandbox);
    let mut draft = Draft::new(&mut session).unwrap();
    let split = replacing(text, "then", "");
    assert!(!draft.make(&[&split]).unwrap());
    assert!(draft.dropped()[0].reason.contains("split or join paragraphs"));
    assert!(draft.make(&[&Fix { safety: Safety::Review, ..split }]).unwrap());
}

#[test]
fn a_safe_fix_must_not_change_how_the_rest_of_its_line_is_read() {
    for (text, old, new) in [
        ("Press `Ebb`~`Flow` now.\n", "~", ""),
        ("Go *left ^* now.\n", "^", ""),
        ("See [the chart]~(#top).\n", "~", ""),
        ("Ebb ~ \nflow\n", "~", ""),
        ("Salt &~amp; spray\n", "~", ""),
    ] {
        let text = format!("# Quay\n\n{text}");
        let sandbox = Sandbox::new(&[(PAGE, &text)]);
        let mut session = session(&sandbox);
        let mut draft = Draft::new(&mut session).unwrap();
        let harmful = replacing(&text, old, new);
        // A fix for review in the same file is no licence for the safe one.
        let reviewed = Fix { safety: Safety::Review, ..replacing(&text, "Quay", "Pier") };
        assert!(draft.make(&[&reviewed, &harmful]).unwrap());
        let after = draft.changeset().revisions().next().unwrap().after.clone();
        assert_eq!(after.as_deref(), Some(&*text.replace("Quay", "Pier")));
    }
}

#[test]
fn safe_fixes_leave_what_holds_a_paragraph_together() {
    for (before, after) in [
        ("Ebb\n\u{200b}\nflow\n", "Ebb\n\u{200b}\nflow\n"),
        ("Ebb\n\u{200b}\u{a0}\nflow\n", "Ebb\n\u{200b}\u{a0}\nflow\n"),
        ("Ebb\n\u{200b}\u{ad}> flow\n", "Ebb\n\u{ad}> flow\n"),
        ("Ebb\n--\u{200b}\u{a0}\n", "Ebb\n--\u{a0}\n"),
    ] {
        let sandbox = Sandbox::new(&[(PAGE, before)]);
        assert_eq!(sandbox.run("fix").stderr, "");
        assert_eq!(sandbox.read(PAGE), after);
    }
}

#[test]
fn no_fix_is_made_to_a_text_other_than_the_one_audited() {
    let sandbox = Sandbox::new(&[(PAGE, "# Quay\n\nA  gull.\n")]);
    let mut session = session(&sandbox);
    let mut draft = Draft::new(&mut session).unwrap();
    sandbox.write(PAGE, "# Quayside\n\nA  gull.\n");
    draft.converge(|_, _| true).unwrap();
    assert_eq!((draft.changeset().revisions().count(), draft.dropped().len()), (0, 1));
}

#[test]
fn an_editor_gets_the_fixed_text_and_the_session_stays_as_it_was() {
    let sandbox = Sandbox::new(&[
        (PAGE, "# Quay\n\nA \u{200b} gull.\n"),
        ("docs/other.md", "# Pier\n\nA  tern.\n"),
    ]);
    let mut session = session(&sandbox);
    let findings = session.report().unwrap().findings().count();
    let fixed = safely_fixed(&mut session, &RelPath::new(PAGE)).unwrap();
    assert_eq!(fixed.as_deref(), Some("# Quay\n\nA gull.\n"));
    assert_eq!(session.report().unwrap().findings().count(), findings);
    assert_eq!(session.project().tree.files_view().overlaid().count(), 0);
}

#[test]
fn no_fix_turns_code_into_prose_for_the_next_to_mangle() {
    let text = "# Quay\n\n\u{ad}```\n```\nmoor  --all\n";
    let sandbox = Sandbox::new(&[(PAGE, text)]);
    let mut session = session(&sandbox);
    let mut draft = Draft::new(&mut session).unwrap();
    let fix = Fix { safety: Safety::Review, ..replacing(text, "\u{ad}", "") };
    assert!(!draft.make(&[&fix]).unwrap());
    assert_eq!(draft.dropped()[0].reason, "it would turn code into prose");
}

#[test]
fn a_fix_that_would_uncover_an_error_is_dropped_even_if_that_rule_is_not_selected() {
    let text = "# Quay\n\nSee <\u{ad}?php menu(); ?> here.\n";
    let sandbox = Sandbox::new(&[(PAGE, text)]);
    let output = sandbox.run("fix --review --yes --select soft-hyphen-present");
    assert!(output.stderr.contains("dropped the fix"), "{output:?}");
    assert_eq!(sandbox.read(PAGE), text);
}
