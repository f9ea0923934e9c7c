//! The links of a Docusaurus sidebar: the ids of docs, and URLs.

use canonry_syntax::text::RelPath;
use canonry_syntax::{Data, Value};

use crate::outline::Form;
use crate::sites::data::field;
use crate::sites::{SiteMap, script};

pub fn add_links(map: &mut SiteMap, file: &RelPath, data: &Value) {
    let sidebars = if file.extension() == "json" { Some(data) } else { script::exported(data) };
    for sidebar in sidebars.iter().filter(|it| !script::is_computed(it)).flat_map(|it| it.entries())
    {
        add_item(map, file, &sidebar.value);
    }
}

fn add_item(map: &mut SiteMap, file: &RelPath, item: &Value) {
    let mut add = |value: &Value, form| {
        map.add_link(file, value.span, value.as_str().unwrap_or_default(), form);
    };
    match (&item.data, field(item, "type").as_str()) {
        (Data::String(_), _) => add(item, Form::Source),
        (Data::List(items), _) => items.iter().for_each(|item| add_item(map, file, item)),
        (_, Some("doc" | "ref")) => add(field(item, "id"), Form::Source),
        (_, Some("link")) => add(field(item, "href"), Form::Route),
        (_, Some("category")) => {
            add_item(map, file, field(item, "link"));
            add_item(map, file, field(item, "items"));
        }
        // A category may be written as its label and its items.
        (_, None) if !script::is_computed(item) => {
            let lists = item.entries().iter().filter(|it| matches!(it.value.data, Data::List(_)));
            lists.for_each(|list| add_item(map, file, &list.value));
        }
        _ => {}
    }
}
