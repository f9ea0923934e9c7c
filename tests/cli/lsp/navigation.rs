//! Definition, references, completion and renaming.

use serde_json::{Value, json};

use super::{Editor, Sandbox, range};

const LINKING: &str = "🌊 [the ebb](/tides/#ebb) [all](/tides/)\n";

fn site() -> Sandbox {
    Sandbox::new(&[
        ("hugo.toml", "title = 'Harbor'\n"),
        ("content/tides.md", "Twice a day.\n\n## Ebb\n\n## Slack water\n"),
        ("content/pilots.md", "Saved without links.\n"),
    ])
}

impl Editor<'_> {
    fn ask_at(
        &mut self,
        method: &str,
        path: &str,
        (line, character): (u32, u32),
        name: &str,
    ) -> Value {
        let params = json!({
            "textDocument": { "uri": self.uri(path) },
            "position": { "line": line, "character": character },
            "newName": name,
        });
        self.ask(&format!("textDocument/{method}"), params).unwrap()
    }
}

#[test]
fn a_link_leads_to_its_heading_and_the_heading_back() {
    let project = site();
    let mut editor = Editor::start(&project);
    editor.open("content/pilots.md", LINKING);
    let heading = json!({ "uri": editor.uri("content/tides.md"), "range": range((2, 0), (2, 0)) });
    assert_eq!(editor.ask_at("definition", "content/pilots.md", (0, 5), ""), heading);
    assert_eq!(editor.ask_at("definition", "content/pilots.md", (0, 0), ""), Value::Null);

    editor.open("content/tides.md", &project.read("content/tides.md"));
    let link =
        json!([{ "uri": editor.uri("content/pilots.md"), "range": range((0, 13), (0, 24)) }]);
    assert_eq!(editor.ask_at("references", "content/tides.md", (2, 4), ""), link);
    let to_page = editor.ask_at("references", "content/tides.md", (0, 1), "");
    assert_eq!(to_page.as_array().unwrap().len(), 2);
}

#[test]
fn completion_gives_the_form_that_the_site_needs() {
    let project = site();
    let mut editor = Editor::start(&project);
    editor.open("content/pilots.md", "[a](/ti\n[b](\n[c](/tides/#\n");
    let mut labels = |place| -> Vec<Value> {
        let list = editor.ask_at("completion", "content/pilots.md", place, "");
        list["items"].as_array().unwrap().iter().map(|item| item["label"].clone()).collect()
    };
    assert_eq!(labels((0, 7)), ["/tides/"]);
    assert_eq!(labels((1, 4)), ["../tides/"]);
    assert_eq!(labels((2, 12)), ["/tides/#ebb", "/tides/#slack-water"]);
}

#[test]
fn renaming_gives_edits_and_writes_nothing() {
    let project = site();
    let original = project.snapshot();
    let mut editor = Editor::start(&project);
    editor.open("content/pilots.md", LINKING);
    let [pilots, tides, sea] =
        ["pilots", "tides", "sea"].map(|it| editor.uri(&format!("content/{it}.md")));

    assert_eq!(
        editor.ask_at("prepareRename", "content/pilots.md", (0, 5), "")["placeholder"],
        "Ebb"
    );
    let edit = editor.ask_at("rename", "content/pilots.md", (0, 5), "Low water");
    assert_eq!(
        edit["changes"][&tides],
        json!([{ "range": range((2, 3), (2, 6)), "newText": "Low water" }])
    );
    assert_eq!(edit["changes"][&pilots][0]["newText"], "/tides/#low-water");

    let edit = editor.ask_at("rename", "content/pilots.md", (0, 28), "sea");
    assert_eq!(edit["documentChanges"][0]["edits"][1]["newText"], "/sea/");
    assert_eq!(
        edit["documentChanges"][1],
        json!({ "kind": "rename", "oldUri": tides, "newUri": sea })
    );

    let files = json!({ "files": [{ "oldUri": tides, "newUri": sea }] });
    let edit = editor.ask("workspace/willRenameFiles", files).unwrap();
    assert_eq!(edit["changes"][&pilots][0]["newText"], "/sea/#ebb");
    assert_eq!(project.snapshot(), original);
}
