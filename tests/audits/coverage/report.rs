//! What the terminal and the report file say.

use super::*;

const FILES: [(&str, &str); 5] = [
    (ENEMIES, "# Enemies\n\nThe game has 3 enemies: Gull, Eel, Ray.\n"),
    ("design/gdd/items.md", "# Items\n\nThe game has 5 items.\n"),
    ("design/gdd/quests.md", "# Quests\n"),
    ("data/enemies/gull.json", "{}"),
    ("data/items.csv", "id\nrope\nlamp\nnet\noar\n"),
];

#[test]
fn the_terminal_shows_progress_at_a_glance() {
    let shown = game(&FILES).run("coverage").stdout;
    let tally = shown.find("advice").unwrap()..shown.find("## Next steps").unwrap();
    insta::assert_snapshot!(shown.replace(&shown[tally], ""), @"
    Read 3 Markdown files; left out 1 (1 outside this audit).

    System   Content Type  Specified  Found  Gap  Status       Progress
    -------  ------------  ---------  -----  ---  -----------  ------------------------
    Enemies  enemies       3          1      2    EARLY        ███░░░░░░░ HIGH PRIORITY
    Items    items         5          4      1    IN PROGRESS  ████████░░

    8 specified, 5 found, overall gap 38%

    Enemies: 3 enemies planned at design/gdd/enemies.md:3
      missing: Eel, Ray
      sought in: data/enemies/

    Items: 5 items planned at design/gdd/items.md:3
      sought in: data/

    ## Unspecified

    - quests at design/gdd/quests.md:1

    ## Next steps

    - Run `/create-stories [epic-slug]` for each HIGH PRIORITY gap.

    Verdict: COMPLETE — content audit finished.
    ");
}

#[test]
fn the_report_has_a_place_behind_every_number() {
    insta::assert_snapshot!(game(&FILES).run("coverage --format markdown").stdout, @"
    # Content Audit — 2026-03-27

    Read 3 Markdown files; left out 1 (1 outside this audit).

    ## Summary

    - **Total specified**: 8
    - **Total found**: 5
    - **Gap**: 3 (38% of what is specified)
    - **Scope**: all systems, sized for the MVP, at the full tier

    > These counts are approximations based on file scanning. Each HIGH PRIORITY gap deserves a manual check before work is planned around it.

    ## Gap Table

    | System | Content Type | Specified | Found | Gap | Status |
    | --- | --- | --- | --- | --- | --- |
    | Enemies | enemies | 3 | 1 | 2 | EARLY |
    | Items | items | 5 | 4 | 1 | IN PROGRESS |

    ## HIGH PRIORITY Gaps

    - Enemies, enemies: EARLY; priority MVP. Story for `/quick-design`: “Enemies: build the missing enemies (2 of 3)”

    ## Per-System Breakdown

    ### Enemies

    - **Content type**: enemies (EARLY)
    - **GDD**: `design/gdd/enemies.md`
    - **Sought in**: data/enemies/
    - **Missing**: Eel, Ray

    | Side | What | Where |
    | --- | --- | --- |
    | Planned | 3 enemies | `design/gdd/enemies.md:3` |
    | Built | gull | `data/enemies/gull.json:1` |

    ### Items

    - **Content type**: items (IN PROGRESS)
    - **GDD**: `design/gdd/items.md`
    - **Sought in**: data/

    | Side | What | Where |
    | --- | --- | --- |
    | Planned | 5 items | `design/gdd/items.md:3` |
    | Built | rope | `data/items.csv:2` |
    | Built | lamp | `data/items.csv:3` |
    | Built | net | `data/items.csv:4` |
    | Built | oar | `data/items.csv:5` |

    ## Recommendation

    - Enemies: 2 pieces to build (HIGH PRIORITY)
    - Items: 1 piece to build

    ## Unspecified Content Counts

    - quests at design/gdd/quests.md:1

    ## Next Steps

    - Run `/create-stories [epic-slug]` for each HIGH PRIORITY gap.

    Verdict: COMPLETE — content audit finished.
    ");
}

#[test]
fn a_row_that_was_not_counted_leaves_no_overall_gap() {
    let files = [&FILES[..4], &[("data/items.json", "[")]].concat();
    let output = game(&files).run("coverage --summary");
    assert_eq!(output.exit, 3);
    insta::assert_snapshot!(output.stdout, @"
    Read 3 Markdown files; left out 1 (1 outside this audit).

    System   Content Type  Specified  Found                           Gap  Status        Progress
    -------  ------------  ---------  ------------------------------  ---  ------------  ------------------------
    Enemies  enemies       3          1                               2    EARLY         ███░░░░░░░ HIGH PRIORITY
    Items    items         5          NOT ASSESSED — data unreadable  —    NOT ASSESSED

    3 specified, 1 found, overall gap not computed (left out: Items)

    ## Next steps

    - Run `/create-stories [epic-slug]` for each HIGH PRIORITY gap.
    - Run `canonry coverage` without `--summary` to write the full report.

    Verdict: NOT ASSESSED — NO DATA: items were not counted (data unreadable).
    ");
}
