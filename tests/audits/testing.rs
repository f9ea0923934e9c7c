//! Files in, rendered findings out: how rules are tested, through the real command line.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use canonry::cli::{self, Console};
use serde_json::Value;

pub use crate::sandbox::{Output, Sandbox};

/// The findings of `command` on `files`, one concise line each. On the way it asserts that CRLF and
/// a BOM change none of them, and that their fixes converge and add no error.
pub fn check(command: &str, files: &[(&str, &str)]) -> String {
    let sandbox = Sandbox::new(files);
    let report = sandbox.json(command);
    assert_same_as_windows_saves_it(command, files, &report);
    let lines: String = findings(&report).map(concise).collect();
    if findings(&report).any(|finding| !finding["fix"].is_null()) {
        assert_fixes_converge(&sandbox, command, &report);
    }
    lines
}

/// The text of the first of `files` after every fix of `rules`, those for review too.
pub fn fixed(rules: &str, files: &[(&str, &str)]) -> String {
    let sandbox = Sandbox::new(files);
    let output = sandbox.run(&format!("fix --review --yes --select {rules}"));
    assert!(output.exit < 2, "{output:?}");
    sandbox.read(files[0].0)
}

impl Sandbox {
    /// Runs a command line in this process, with no terminal.
    pub fn run(&self, command: &str) -> Output {
        let (out, err) = (Capture::default(), Capture::default());
        let arguments = std::iter::once("canonry".to_owned()).chain(Self::arguments(command));
        let exit = cli::run(
            arguments.map(Into::into),
            self.root(),
            &Console::piped(out.clone(), err.clone()),
        );
        Output { exit: exit as i32, stdout: out.text(), stderr: err.text() }
    }
}

pub fn findings(report: &Value) -> impl Iterator<Item = &Value> {
    let audits = report["audits"].as_array().unwrap();
    audits.iter().flat_map(|audit| audit["findings"].as_array().unwrap())
}

fn concise(finding: &Value) -> String {
    let [path, severity, rule, message] =
        ["path", "severity", "rule", "message"].map(|key| finding[key].as_str().unwrap());
    format!("{path}:{}:{}: {severity} {rule}: {message}\n", finding["line"], finding["column"])
}

fn assert_same_as_windows_saves_it(command: &str, files: &[(&str, &str)], report: &Value) {
    let windows = Sandbox::new(&[]);
    for (path, text) in files {
        let bom = if text.starts_with('\u{feff}') { "" } else { "\u{feff}" };
        windows.write(path, format!("{bom}{}", text.replace("\r\n", "\n").replace('\n', "\r\n")));
    }
    let shown = |report: &Value| {
        findings(report)
            .filter(|finding| finding["rule"] != "bom-present")
            .map(concise)
            .collect::<String>()
    };
    assert_eq!(
        shown(&windows.json(command)),
        shown(report),
        "CRLF and a BOM (left) changed the findings"
    );
}

fn assert_fixes_converge(sandbox: &Sandbox, command: &str, report: &Value) {
    let fixable = findings(report).filter(|finding| !finding["fix"].is_null());
    let rules: Vec<&str> = fixable.map(|finding| finding["rule"].as_str().unwrap()).collect();
    let fix = format!("fix --review --yes --select {}", rules.join(","));
    let output = sandbox.run(&fix);
    assert!(output.exit != 2 && !output.stderr.contains("warning:"), "{output:?}");
    let once = sandbox.snapshot();
    sandbox.run(&fix);
    assert!(sandbox.snapshot() == once, "a second fix changed something");
    let errors =
        |report: &Value| findings(report).filter(|finding| finding["severity"] == "error").count();
    assert!(errors(&sandbox.json(command)) <= errors(report), "the fixes added an error");
}

#[derive(Clone, Default)]
struct Capture(Rc<RefCell<Vec<u8>>>);

impl Capture {
    fn text(&self) -> String {
        String::from_utf8(self.0.take()).unwrap()
    }
}

impl io::Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
