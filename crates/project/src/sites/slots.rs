//! The places in a config or in front matter whose values a generator prints as links.

use canonry_syntax::{Data, Value};

use crate::outline::Form;

/// Where links of one form stand in a tree of data.
#[derive(Clone, Copy)]
pub struct Slot {
    /// Keys in any letter case, parted by dots. `*` is any key, and `**` any number of keys. Lists
    /// are passed through, so `hero.actions.link` is the `link` of each action.
    keys: &'static str,
    pub form: Form,
    pub is_image: bool,
}

impl Slot {
    pub const fn link(keys: &'static str, form: Form) -> Self {
        Self { keys, form, is_image: false }
    }

    pub const fn image(keys: &'static str, form: Form) -> Self {
        Self { keys, form, is_image: true }
    }

    /// The strings that fill this slot in `data`.
    pub fn strings<'v>(&self, data: &'v Value) -> Vec<(&'v Value, &'v str)> {
        let mut found = Vec::new();
        collect(data, self.keys, &mut found);
        found
    }
}

fn collect<'v>(value: &'v Value, keys: &str, found: &mut Vec<(&'v Value, &'v str)>) {
    let (key, later) = keys.split_once('.').unwrap_or((keys, ""));
    match &value.data {
        Data::List(items) => items.iter().for_each(|item| collect(item, keys, found)),
        Data::String(text) if matches!(keys, "" | "**") => found.push((value, text)),
        Data::Map(entries) if key == "**" => {
            if !later.is_empty() {
                collect(value, later, found);
            }
            entries.iter().for_each(|entry| collect(&entry.value, keys, found));
        }
        Data::Map(entries) if !key.is_empty() => {
            for entry in entries.iter().filter(|it| key == "*" || it.key.eq_ignore_ascii_case(key))
            {
                collect(&entry.value, later, found);
            }
        }
        _ => {}
    }
}
