//! The program at a real terminal, where it asks questions.

use rexpect::session::{PtySession, spawn_command};

use crate::Sandbox;

pub struct Terminal(PtySession);

impl Terminal {
    pub fn start(project: &Sandbox, command: &str) -> Self {
        Self(spawn_command(project.command(command), Some(120_000)).unwrap())
    }

    /// Returns what was shown before `text`.
    pub fn wait_for(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    pub fn answer(&mut self, line: &str) {
        self.0.send_line(line).unwrap();
    }

    /// Returns what is shown from here to the end.
    pub fn finish(mut self) -> String {
        self.0.exp_eof().unwrap()
    }
}
