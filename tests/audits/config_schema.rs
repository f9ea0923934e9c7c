//! Keeps canonry.schema.json equal to the config's types. `UPDATE_DOCS=1 cargo test` writes it anew.

use std::fs;
use std::path::Path;

use canonry_engine::audits::KINDS;
use canonry_engine::config::{Config, FILE_NAME};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

/// TOML has no null, so an optional key is only ever left out.
fn without_null_defaults(schema: &mut Value) {
    if let Value::Object(keys) = schema {
        keys.retain(|key, value| key != "default" || !value.is_null());
        keys.values_mut().for_each(without_null_defaults);
    }
}

/// The config's own schema, with each rule's name for an editor to complete.
fn schema() -> Value {
    let generator = SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<Config>().to_value();
    let level = json!({ "$ref": "#/definitions/Level" });
    let named = |name: &str, about: &str| {
        (name.to_owned(), json!({ "description": about, "allOf": [level] }))
    };
    let audits = KINDS.iter().map(|kind| named(kind.name, kind.summary));
    let rules = KINDS.iter().flat_map(|kind| kind.rules).map(|rule| named(rule.name, rule.summary));
    schema["properties"]["rules"]["properties"] = audits.chain(rules).collect::<Map<_, _>>().into();
    schema["title"] = FILE_NAME.into();
    without_null_defaults(&mut schema);
    schema
}

#[test]
fn the_schema_of_the_config_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("canonry.schema.json");
    let text = format!("{:#}\n", schema());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &text).unwrap();
    }
    let is_current = fs::read_to_string(&path).is_ok_and(|kept| kept == text);
    assert!(is_current, "{} is out of date: run `UPDATE_DOCS=1 cargo test`", path.display());
}
