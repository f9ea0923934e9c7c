//! The audit through its command line: a small clean design, and what each edit of it gives.

mod claims;
mod content;
mod documents;
mod flows;
mod impact;
mod maps;
mod references;
mod report;
mod studio;

use crate::testing::{self, Sandbox};

const REGISTRY: &str = "GD-IDS.yaml";
const GAME: &str = "GAME.md";
const KILN: &str = "systems/SYS-kiln.md";
const GLAZE: &str = "systems/SYS-glaze.md";
const STALL: &str = "systems/stall.md";
const FIRING: &str = "flows/FLOW-first-firing.md";
const POT: &str = "content-types/CT-pot.md";

const POTTERY: &[(&str, &str)] = &[
    (
        REGISTRY,
        "version: 2
pillars: [{ id: PIL-1, name: Slow craft }]
systems:
  - { id: SYS-kiln, name: Wood kiln, tier: MVP, category: Core, doc_status: detailed, version: 3 }
  - { id: SYS-glaze, tier: VS, category: Core, doc_status: detailed, version: 1, depends_on: SYS-kiln }
  - { id: SYS-stall, tier: Full, category: Trade, doc_status: skeleton, version: 1, depends_on: [SYS-glaze] }
  - { id: SYS-wheel, status: deprecated, category: Old }
flows:
  - id: FLOW-first-firing
    mode: linear
    doc_status: detailed
    version: 1
    depends_on: [SYS-kiln]
    goals:
      - { id: GOAL-first-firing-1, targets: [AC-kiln-1] }
      - { id: GOAL-first-firing-2, targets: [SYS-kiln] }
events:
  - { id: kiln_lit, name: Kiln lit, flow: FLOW-first-firing }
entities:
  - { id: ENT-imp, name: Ember imp, source: systems/SYS-kiln.md, attributes: { max_health: 1200, damage: 7, crit: 0.125 } }
formulas:
  - { id: FORM-heat, source: systems/SYS-kiln.md, expression: logs * 40 - 5, output_range: [0, 900] }
terms:
  - { id: clay, canonical: Clay, translation: Глина, forbidden_aliases: [mud, wet earth, pâte, 泥] }
knobs:
  - { id: KNOB-burn, name: Burn time, current: 90 }
resources:
  - { id: RES-brick, name: Mud brick }
content_types:
  - id: CT-pot
    scale: curated
    belongs_to: SYS-glaze
    doc_status: detailed
    version: 1
    fields:
      - { name: size, type: int, range: [1, 9] }
      - { name: needs, type: list<ref<SYS>> }
content:
  - { id: CU-pot-1, type: CT-pot, name: Jug, kind: instance, fields: { size: 4 } }
",
    ),
    (
        GAME,
        "# Pottery

## Win / Lose

- **Win**: open the kiln on a whole pot (GOAL-first-firing-2).
- **Lose**: —

## System Map [gen]

<!-- gen:system-map -->
### Core

| ID | System | Tier | Status | Ver | Depends | Doc |
|---|---|---|---|---|---|---|
| SYS-kiln | Wood kiln | MVP | detailed | 3 | — | systems/SYS-kiln.md |
| SYS-glaze | — | VS | detailed | 1 | SYS-kiln | systems/SYS-glaze.md |

### Trade

| ID | System | Tier | Status | Ver | Depends | Doc |
|---|---|---|---|---|---|---|
| SYS-stall | — | Full | skeleton | 1 | SYS-glaze | systems/stall.md |
| SYS-wheel | — | — | deprecated | — | — | — |
<!-- /gen:system-map -->

## Flow Map [gen]

| ID | Realized |
|---|---|
| FLOW-first-firing | no |

## Funnel [gen]

| Order | Event | Flow | Measures |
|---|---|---|---|
| 1 | kiln_lit | FLOW-first-firing | starters |

## Content Map [gen]

| ID | Scale | Units |
|---|---|---|
| CT-pot | curated | 1 |
",
    ),
    (
        KILN,
        "# Wood kiln

> **Status**: detailed · **Version**: 3

## A. Overview

A kiln bakes pots.

## C. Rules

RULES

## D. Formulas

### FORM-heat

```
heat = logs * 40 - 5
```

Expected output range: 0 – 900

## F. Dependencies

| System | Direction |
|---|---|
| SYS-glaze | it depends on this |

## H. Criteria

- [ ] AC-kiln-1: a log lights.
- [x] AC-kiln-2: a cold kiln opens.
",
    ),
    (
        GLAZE,
        "# Glaze

> Status: detailed
> Version: 1

## C. Rules

Glaze sets by AC-kiln-2.

## F. Dependencies

- SYS-kiln: this depends on it
- SYS-stall buys the result

## H. Criteria

**AC-glaze-1** A dipped pot shines.
",
    ),
    (STALL, "# Stall\n\n> Status: skeleton · Version: 1\n\n## F. Dependencies\n\n[To be designed]\n"),
    (
        FIRING,
        "# First firing

> Status: detailed · Mode: linear · Version: 1

## B. Goals

| Goal | Trigger | Event |
|---|---|---|
| GOAL-first-firing-1 | dawn | kiln_lit |
| GOAL-first-firing-2 | dusk [win] | |

## D. Systems

- SYS-kiln

## E. Events

| Event | When |
|---|---|
| kiln_lit | early |
",
    ),
    (
        POT,
        "# Pot

> Status: detailed · Scale: curated · Belongs to: SYS-glaze · Version: 1

## B. Schema

| Field | Type |
|---|---|
| size | int |
| needs | list<ref<SYS>> |

## C. Units

| Id | Name |
|---|---|
| CU-pot-1 | Jug |

## D. Links

| Link | Via |
|---|---|
| SYS-glaze | belongs_to |
",
    ),
];

/// A file, some text in it, and what takes the place of its first occurrence.
type Edit<'a> = (&'a str, &'a str, &'a str);

fn edited(edits: &[Edit]) -> Vec<(&'static str, String)> {
    let mut files: Vec<_> = POTTERY.iter().map(|&(path, text)| (path, text.to_owned())).collect();
    for &(path, old, new) in edits {
        let (_, text) = files.iter_mut().find(|(other, _)| *other == path).unwrap();
        assert!(text.contains(old), "{path} has no {old:?}");
        *text = text.replacen(old, new, 1);
    }
    files
}

fn sandbox(edits: &[Edit]) -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    edited(edits).iter().for_each(|(path, text)| sandbox.write(path, text));
    sandbox
}

/// The findings after `edits`, each as its file, line, rule and message.
fn check(edits: &[Edit]) -> String {
    let files = edited(edits);
    let files: Vec<_> = files.iter().map(|(path, text)| (*path, text.as_str())).collect();
    let shortened = |line: &str| {
        let (place, finding) = line.split_once(": ").unwrap();
        format!("{} {}\n", place.rsplit_once(':').unwrap().0, finding.split_once(' ').unwrap().1)
    };
    testing::check("design all", &files).lines().map(shortened).collect()
}

/// The findings when section C of the kiln says `text`, which then starts on line 11.
fn saying(text: &str) -> String {
    check(&[(KILN, "RULES", text)])
}

/// The text of `path` after `edits` and every fix of the audit.
fn fixed(path: &str, edits: &[Edit]) -> String {
    let sandbox = sandbox(edits);
    let output = sandbox.run("fix --review --yes --select design");
    assert!(output.exit < 2, "{output:?}");
    sandbox.read(path)
}

/// Asserts that the fixes turn `path` after `before` into `path` after `after`.
fn assert_fixed(path: &str, before: &[Edit], after: &[Edit]) {
    assert_eq!(fixed(path, before), sandbox(after).read(path));
}

#[test]
fn the_unedited_design_is_clean() {
    assert_eq!(check(&[]), "");
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn text_spliced_in_anywhere_is_audited_without_a_fault(
        splices in proptest::collection::vec((0..POTTERY.len(), 0..2000usize, PIECES), 1..40),
    ) {
        let mut files = edited(&[]);
        // A broken registry would end most runs before any document is read.
        for (file, offset, piece) in splices.iter().filter(|(file, offset, _)| *file > 0 || offset % 8 == 0) {
            let text = &mut files[*file].1;
            text.insert_str(text.floor_char_boundary(offset % text.len()), piece);
        }
        let sandbox = sandbox(&[]);
        sandbox.commit();
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        let output = sandbox.run("design");
        proptest::prop_assert_ne!(output.exit, 2, "{:?}", output);
    }
}

const PIECES: &str = r"(\n|\n\n|\||\*\*|~~|`|<!--|-->|## H\. |- |> |é|泥|—|&nbsp;|: |mud|AC-kiln-1|SYS_Kiln|Ember imp has 3 HP|<!-- gen:funnel -->){1,5}";
