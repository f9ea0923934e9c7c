//! `canonry lsp`, over the real protocol.

mod navigation;

use std::io::Write;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use url::Url;

use crate::Sandbox;
use crate::running::Running;

const CLEAN: &str = "# Tides\n\nTwice a day.\n";
const BROKEN: &str = "# Tides\n\nSee [the chart](chart.md).\n";
const PAGE: &str = "docs/low tide.md";

struct Editor<'a> {
    project: &'a Sandbox,
    server: Running<Message>,
    version: i32,
}

impl<'a> Editor<'a> {
    fn start(project: &'a Sandbox) -> Self {
        let server = Running::start(&mut project.command("lsp --stdio"), |output| {
            Message::read(output).ok()?
        });
        let mut editor = Self { project, server, version: 0 };
        let capabilities = json!({ "workspace": { "workspaceEdit": { "resourceOperations": ["create", "rename"] } } });
        editor
            .ask("initialize", json!({ "rootUri": editor.uri(""), "capabilities": capabilities }))
            .unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    fn uri(&self, path: &str) -> String {
        Url::from_file_path(self.project.root().join(path)).unwrap().into()
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.child.stdin.as_mut().unwrap()).unwrap();
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    /// The result, or the code of the error.
    fn ask(&mut self, method: &str, params: Value) -> Result<Value, i32> {
        self.send(Request::new(1.into(), method.to_owned(), params));
        self.server.until(|message| match message {
            Message::Response(response) => {
                Some(response.response_result.map_err(|error| error.code))
            }
            _ => None,
        })
    }

    fn open(&mut self, path: &str, text: &str) {
        let document = json!({ "uri": self.uri(path), "languageId": "markdown", "version": self.version, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
    }

    fn edit(&mut self, path: &str, text: &str) {
        self.version += 1;
        let document = json!({ "uri": self.uri(path), "version": self.version });
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    fn hear<T>(&self, method: &str, mut pick: impl FnMut(Value) -> Option<T>) -> T {
        self.server.until(|message| match message {
            Message::Notification(told) if told.method == method => pick(told.params),
            _ => None,
        })
    }

    /// The diagnostic of `rule`, or null, in the next list for `path`.
    fn next(&self, path: &str, rule: &str) -> Value {
        self.hear("textDocument/publishDiagnostics", |params| {
            let mut all = params["diagnostics"].as_array()?.iter();
            (params["uri"] == self.uri(path)).then(|| json!(all.find(|each| each["code"] == rule)))
        })
    }

    fn shows(&self, path: &str, rule: &str) -> Value {
        std::iter::repeat_with(|| self.next(path, rule)).find(Value::is_object).unwrap()
    }

    fn clears(&self, path: &str, rule: &str) {
        while self.next(path, rule).is_object() {}
    }

    fn actions(&mut self, path: &str, range: &Value, only: &str) -> Value {
        let context = json!({ "diagnostics": [], "only": [only] });
        let params = json!({ "textDocument": { "uri": self.uri(path) }, "range": range, "context": context });
        self.ask("textDocument/codeAction", params).unwrap()
    }
}

fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    let position = |(line, character)| json!({ "line": line, "character": character });
    json!({ "start": position(start), "end": position(end) })
}

#[test]
fn unsaved_text_is_judged_and_fixed_at_utf16_positions() {
    let project = Sandbox::new(&[(PAGE, CLEAN)]);
    let mut editor = Editor::start(&project);
    editor.open(PAGE, CLEAN);
    editor.edit(PAGE, "# Tides\r\n\r\n🌊 The ebb\u{200b}ing sea.\r\n\r\nIt ri\u{200b}ses.\r\n");
    let first = range((2, 10), (2, 11));
    assert_eq!(editor.shows(PAGE, "zero-width-present")["range"], first);

    let uri = editor.uri(PAGE);
    let quick = editor.actions(PAGE, &first, "quickfix");
    assert_eq!(quick.as_array().unwrap().len(), 1);
    assert_eq!(quick[0]["edit"]["changes"][&uri], json!([{ "range": first, "newText": "" }]));
    let all = editor.actions(PAGE, &first, "source.fixAll");
    let both = json!([{ "range": range((2, 10), (4, 6)), "newText": "ing sea.\r\n\r\nIt ri" }]);
    assert_eq!(all[0]["edit"]["changes"][&uri], both);
    assert_eq!(project.read(PAGE), CLEAN);
}

#[test]
fn a_link_follows_its_target_on_disk_and_in_other_buffers() {
    let project = Sandbox::new(&[(PAGE, CLEAN)]);
    let mut editor = Editor::start(&project);
    editor.open(PAGE, &BROKEN.replace(".md", ".md#depths"));
    editor.shows(PAGE, "link-internal-broken");
    project.write("docs/chart.md", "# Chart\n");
    editor.shows(PAGE, "link-anchor-broken");
    editor.open("docs/chart.md", "# Chart\n\n## Depths\n");
    editor.clears(PAGE, "link-anchor-broken");
    editor.tell(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": editor.uri("docs/chart.md") } }),
    );
    editor.shows(PAGE, "link-anchor-broken");
}

#[test]
fn a_page_moves_with_its_slug_while_typing() {
    let (page, body) = ("content/tides.md", "\n\nSee [this page](/tides/).\n");
    let project = Sandbox::new(&[("hugo.toml", ""), (page, body)]);
    let mut editor = Editor::start(&project);
    editor.open(page, &format!("---\nslug: ebb\n---{body}"));
    editor.shows(page, "link-internal-broken");
    editor.edit(page, &format!("---\nslug: tides\n---{body}"));
    editor.clears(page, "link-internal-broken");
    editor.edit(page, &format!("---\nslug: flood\n---{body}"));
    editor.shows(page, "link-internal-broken");
}

#[test]
fn a_finding_that_compares_files_moves_with_the_text_while_typing() {
    let note = "# Mara\n\n## Connections\n\n- **Allies:** [[Tomas]]\n";
    let path = "Worlds/Quay/Characters/Mara.md";
    let project = Sandbox::new(&[
        (path, note),
        ("Worlds/Quay/Characters/Tomas.md", "# Tomas\n\n## Connections\n"),
    ]);
    let mut editor = Editor::start(&project);
    editor.open(path, note);
    let found = editor.shows(path, "connection-one-way");
    assert_eq!(found["range"]["start"]["line"], 4);
    let fix = &editor.actions(path, &found["range"], "quickfix")[0]["edit"]["changes"];
    assert!(fix[editor.uri("Worlds/Quay/Characters/Tomas.md")].to_string().contains("[[Mara]]"));

    editor.edit(path, &note.replace("# Mara\n", "# Mara\n\nA pilot.\n"));
    assert_eq!(editor.next(path, "connection-one-way")["range"]["start"]["line"], 6);
}

#[test]
fn a_quick_fix_ends_its_lines_as_the_edited_file_does() {
    let (mara, tomas) = ("Worlds/Quay/Characters/Mara.md", "Worlds/Quay/Characters/Tomas.md");
    let note = "# Mara\n\n## Connections\n\n- **Allies:** [[Tomas]]\n";
    let project = Sandbox::new(&[(mara, note), (tomas, "# Tomas\r\n\r\n## Connections\r\n")]);
    let mut editor = Editor::start(&project);
    editor.open(mara, note);
    let found = editor.shows(mara, "connection-one-way");
    let actions = editor.actions(mara, &found["range"], "quickfix");
    let text = actions[0]["edit"]["changes"][editor.uri(tomas)][0]["newText"].as_str().unwrap();
    assert!(text.contains("\r\n") && !text.replace("\r\n", "").contains('\n'), "{text:?}");
}

#[test]
fn a_faulty_config_is_told_and_a_mended_one_is_followed() {
    let project = Sandbox::new(&[(PAGE, BROKEN), ("canonry.toml", "[rulez]\n")]);
    let mut editor = Editor::start(&project);
    editor.open(PAGE, BROKEN);
    assert!(editor.hear("window/showMessage", Some).to_string().contains("rulez"));
    project.write("canonry.toml", "[rules]\nlink-internal-broken = \"error\"\n");
    assert_eq!(editor.shows(PAGE, "link-internal-broken")["severity"], 1);
}

#[test]
fn the_baseline_hides_old_findings() {
    let project = Sandbox::new(&[(PAGE, BROKEN), ("canonry.toml", "baseline = \"known.json\"\n")]);
    project.run("check --write-baseline known.json");
    let mut editor = Editor::start(&project);
    editor.open(PAGE, &format!("{BROKEN}\nAsk [the pilot](pilot.md).\n"));
    assert_eq!(editor.shows(PAGE, "link-internal-broken")["range"]["start"]["line"], 4);
}

#[test]
fn a_baseline_may_lie_above_the_project() {
    let project =
        Sandbox::new(&[(PAGE, BROKEN), ("canonry.toml", "baseline = \"../known.json\"\n")]);
    project.run("check --write-baseline ../known.json");
    let mut editor = Editor::start(&project);
    editor.open(PAGE, &format!("{BROKEN}\nAsk [the pilot](pilot.md).\n"));
    assert_eq!(editor.shows(PAGE, "link-internal-broken")["range"]["start"]["line"], 4);
}

#[test]
fn odd_messages_are_survived_and_a_shutdown_is_clean() {
    let project = Sandbox::new(&[]);
    let mut editor = Editor::start(&project);
    let untitled =
        json!({ "uri": "untitled:1", "languageId": "markdown", "version": 0, "text": BROKEN });
    editor.tell("textDocument/didOpen", json!({ "textDocument": untitled }));
    editor.tell("textDocument/didChange", json!({}));
    assert_eq!(editor.actions("never-opened.md", &range((0, 0), (0, 0)), "quickfix"), json!([]));
    assert_eq!(editor.ask("textDocument/hover", json!({})), Err(-32601));
    assert_eq!(editor.ask("shutdown", Value::Null), Ok(Value::Null));
    editor.tell("exit", Value::Null);
    assert!(editor.server.child.wait().unwrap().success());
}

#[test]
fn the_server_outlives_nonsense_and_reads_half_an_emoji() {
    let project = Sandbox::new(&[(PAGE, CLEAN)]);
    let mut editor = Editor::start(&project);
    let document = json!({ "uri": editor.uri(PAGE), "languageId": "markdown", "version": 0, "text": "HALF [a](b.md)\n" });
    let open = json!({ "jsonrpc": "2.0", "method": "textDocument/didOpen", "params": { "textDocument": document } });
    for body in ["{ nonsense".to_owned(), open.to_string().replace("HALF", "\\ud83d")] {
        let input = editor.server.child.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }
    assert_eq!(editor.shows(PAGE, "link-internal-broken")["range"], range((0, 6), (0, 10)));
}

#[cfg(target_os = "linux")]
#[test]
fn ignored_folders_are_not_watched_and_a_new_folder_is() {
    let project = Sandbox::new(&[(PAGE, CLEAN), (".gitignore", "out/\n")]);
    for index in 0..40 {
        project.write(&format!("out/{index}/a.html"), "");
        project.write(&format!("node_modules/{index}/a.js"), "");
    }
    let mut editor = Editor::start(&project);
    editor.open(PAGE, "[a](charts/bay/map.md)\n");
    editor.shows(PAGE, "link-internal-broken");
    let descriptors =
        std::fs::read_dir(format!("/proc/{}/fdinfo", editor.server.child.id())).unwrap();
    let infos = descriptors.filter_map(|it| std::fs::read_to_string(it.ok()?.path()).ok());
    assert_eq!(infos.collect::<String>().matches("inotify wd:").count(), 2);

    project.write("docs/charts/bay/map.md", CLEAN);
    editor.clears(PAGE, "link-internal-broken");
    project.remove("docs/charts/bay/map.md");
    editor.shows(PAGE, "link-internal-broken");
}
