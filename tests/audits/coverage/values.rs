//! The design's numbers against the game's.

use proptest::prelude::*;

use super::*;

const HARPOONS: &str = "design/gdd/harpoons.md";

/// Each has a `rope_length` of 40.
const SOURCES: [(&str, &str); 12] = [
    ("src/gear.gd", "const ROPE_LENGTH := 40.0 # was 28\n"),
    ("src/gear.gd", "@export_range(0, 99) var rope_length: float = 40\n"),
    ("src/Gear.cs", "class Gear {\n  [SerializeField] private float _ropeLength = 40f;\n}\n"),
    ("src/Gear.cs", "class Gear {\n  public int BaseRopeLength { get; set; } = 40;\n}\n"),
    (
        "src/gear.ts",
        "export const GEAR = Object.freeze({\n  rope: { length: 40, label: '28' },\n});\n",
    ),
    ("src/gear.js", "/* ropeLength = 28 */\nconst ropeLength = 4_0;\n"),
    ("data/gear.json", r#"[{"id": "rope", "stats": {"length": 40}}]"#),
    ("data/GEAR.JSON", r#"{"rope_length": 40}"#),
    ("data/gear.toml", "[rope]\nlength = 40\n"),
    ("data/gear.yaml", "rope_length_m: 40\n"),
    ("data/rope_config.tres", "[resource]\nlength = 40.0\n"),
    ("Assets/Gear.asset", "MonoBehaviour:\n  ropeLength: 40\n"),
];

fn knob(name: &str, value: &str) -> String {
    format!(
        "## Tuning Knobs\n\n| Knob | Default | Safe Range |\n|-|-|-|\n| `{name}` | {value} | 20–35 |\n"
    )
}

/// How many values are compared, and how many of them differ.
fn compare(name: &str, value: &str, files: &[(&str, &str)]) -> (u64, usize) {
    let gdd = knob(name, value);
    let values = details("", &[&[(HARPOONS, &*gdd)], files].concat())["values"].take();
    (values["compared"].as_u64().unwrap(), values["mismatches"].as_array().unwrap().len())
}

#[test]
fn a_number_is_read_in_every_language_and_format() {
    for source in SOURCES {
        assert_eq!(compare("rope_length", "28", &[source]), (1, 1), "{source:?}");
        assert_eq!(compare("rope_length", "40", &[source]), (1, 0), "{source:?}");
    }
}

#[test]
fn a_mismatch_shows_both_places_and_the_safe_range() {
    let gdd = knob("rope_length", "28");
    let files = [(HARPOONS, &*gdd), SOURCES[0]];
    assert_eq!(
        findings("coverage-value-mismatch", &files),
        "design/gdd/harpoons.md:5:19: advice coverage-value-mismatch: `rope_length` is 28 in the \
         design, and 40.0 in src/gear.gd, outside its safe range of 20 to 35\n"
    );
    let shown = game(&files).run("coverage --summary").stdout;
    assert!(
        shown.contains("1 of the design's 1 value compared with the game; 1 differs"),
        "{shown}"
    );
    assert!(shown.contains("design/gdd/harpoons.md:5  src/gear.gd:1"), "{shown}");
}

#[test]
fn numbers_agree_across_units_but_not_by_coarse_rounding() {
    let differs = |(name, design, game): (&str, &str, &str)| {
        let code = format!("const {} = {game}\n", name.to_uppercase());
        compare(name, design, &[("src/gear.gd", &code)]) == (1, 1)
    };
    for case in [
        ("spare_barbs", "4", "250"),
        ("throw_force", "0.3", "310"),
        ("sink_speed", "0.0", "4.5"),
        ("reel_time", "3 min", "170000"),
    ] {
        assert!(differs(case), "{case:?}");
    }
    for case in [
        ("reel_time", "3", "3000"),
        ("reel_in", "3 min", "180000"),
        ("barb_grip", "33.3%", "0.3333"),
        ("barb_grip", "25", "0.25"),
        ("snag_chance", "100", "1"),
        ("barb_bonus", "125", "1.25"),
        ("slack_water", "20", "1200"),
        ("reel_grace", "0.08", "5"),
        ("reel_time", "0.23 s", "14"),
    ] {
        assert!(!differs(case), "{case:?}");
    }
    assert_eq!(compare("reel_in", "3", &[("src/gear.gd", "const REEL_IN_MS = 3000")]), (1, 0));
}

#[test]
fn a_number_is_shown_with_its_sign_and_compared_without() {
    for source in [
        ("src/gear.gd", "const ROPE_PULL = -6\n"),
        ("data/gear.tres", "[resource]\nrope_pull = -6\n"),
        ("Assets/Gear.asset", "MonoBehaviour:\n  ropePull: -6\n"),
    ] {
        let gdd = knob("rope_pull", "-3");
        let found = findings("coverage-value-mismatch", &[(HARPOONS, &gdd), source]);
        assert!(found.contains("is -3 in the design, and -6 in"), "{found}");
        assert_eq!(compare("rope_pull", "6", &[source]), (1, 0));
    }
}

#[test]
fn any_place_that_agrees_settles_it() {
    let overrides = [
        ("scenes/boat.tscn", "[node name=\"Boat\"]\nrope_length = 28.0\n"),
        (
            "Assets/Boat.prefab",
            "    - target: {}\n      propertyPath: ropeLength\n      value: 28\n",
        ),
        ("data/gear.json", r#"{"rope_length": 28000}"#),
    ];
    for file in overrides {
        assert_eq!(compare("rope_length", "28", &[SOURCES[1], file]), (1, 0), "{file:?}");
    }
}

#[test]
fn what_only_looks_like_the_knob_is_not_compared() {
    let sources = [
        ("src/gear.gd", "var rope_length := 40\n"),
        ("src/gear.gd", "const LENGTH_ROPE := 40\n"),
        ("src/gear.gd", "const ROPE_LENGTH := 40 * SCALE\n"),
        ("src/gear.gd", "@export var rope_length := 0.0\n"),
        ("src/gear.gd", "func cut(rope_length := 3):\n\tvar rope_length = 40\n"),
        ("src/Gear.cs", "class Gear {\n  public void Cut(int ropeLength = 40) {}\n}\n"),
        ("src/gear.ts", "const cut = () => {\n  return { ropeLength: 40 };\n};\n"),
        ("src/gear.test.ts", "const ROPE_LENGTH = 40;\n"),
        ("addons/rope/gear.gd", "const ROPE_LENGTH := 40\n"),
        ("data/boats.json", r#"[{"rope_length": 1}, {"rope_length": 2}, {"rope_length": 3}]"#),
    ];
    for source in sources {
        assert_eq!(compare("rope_length", "28", &[source]), (0, 0), "{source:?}");
    }
    assert_eq!(compare("base_speed", "28", &[("src/gull.gd", "@export var speed := 4")]), (0, 0));
    assert_eq!(
        compare("base_speed", "28", &[("src/harpoons.gd", "@export var speed := 4")]),
        (1, 1)
    );
}

#[test]
fn an_entitys_words_join_the_name_of_its_attribute() {
    let registry = "entities:\n  - { name: enemy_gull, attributes: { base_speed: 3 } }\n";
    let code = ("src/Foes.cs", "public const int GullBaseSpeed = 5, EelBaseSpeed = 3;");
    let found = findings("coverage-value-mismatch", &[(REGISTRY, registry), code]);
    assert!(found.contains("`enemy_gull.base_speed` is 3 in the design, and 5 in"), "{found}");
}

#[test]
fn with_nothing_to_compare_the_check_has_not_passed() {
    let gdd = knob("rope_length", "28");
    let files = [(HARPOONS, &*gdd), (ENEMIES, "2 enemies")];
    let report = game(&files).json("coverage");
    let mut checks = report["audits"][0]["checks"].as_array().unwrap().iter();
    let check = checks.find(|check| check["rule"] == "coverage-value-mismatch").unwrap();
    assert_eq!(check["status"], "not-assessed");
}

const PIECES: &str = "([\\[\\]{}()=:;,.'\"`\\\\#/*-]|\n|\r| |:=|=>|--\\[\\[|\"\"\"|enum |const ENEMIES = |id\
                      |1e|9999999999999999999999|é|\u{301}|鳗|٣|\u{feff}){1,6}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// A run has every source in each of several languages, each mutated in its own way.
    #[test]
    fn no_mutation_breaks_the_readers_of_code_and_data(
        mutations in prop::collection::vec(
            prop::collection::vec((0..200usize, 0..4usize, PIECES), 1..8),
            SOURCES.len() * 4,
        ),
    ) {
        let gdd = knob("rope_length", "28");
        let sandbox = game(&[(HARPOONS, &gdd), (ENEMIES, "Enemies: Gull, Eel")]);
        for (number, edits) in mutations.iter().enumerate() {
            let (path, text) = SOURCES[number % SOURCES.len()];
            let mut text = format!("{text}\nconst ENEMIES = [{{ id: 'gull' }}]\nenum EnemyId {{ A = 1 }}");
            for (offset, removed, piece) in edits {
                let start = text.floor_char_boundary(offset % text.len());
                text.replace_range(start..text.ceil_char_boundary((start + removed).min(text.len())), piece);
            }
            let extension = ["", ".gd", ".ts", ".lua"][number / SOURCES.len()];
            sandbox.write(&format!("src/{number}/{path}{extension}"), text);
        }
        let output = sandbox.run("coverage");
        prop_assert!(matches!(output.exit, 0 | 3), "{output:?}");
    }
}
