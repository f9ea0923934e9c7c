//! Where the result of a command goes: to the file that `--output` names, or to standard output.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use canonry_syntax::text::steers;
use clap::ColorChoice;

use super::console::Console;
use crate::host::write::write_output;

pub enum Destination<'a> {
    /// An absolute path.
    File(PathBuf),
    Stdout(&'a Console),
}

impl Destination<'_> {
    pub fn is_terminal(&self) -> bool {
        match self {
            Self::File(_) => false,
            Self::Stdout(console) => console.out_is_terminal,
        }
    }

    pub fn takes_color(&self, choice: ColorChoice) -> bool {
        match self {
            Self::File(_) => choice == ColorChoice::Always,
            Self::Stdout(console) => console.colors_out(choice),
        }
    }

    pub fn write(&self, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match self {
            Self::File(path) => {
                // The file is replaced in one step, so all of it must be at hand first.
                let mut bytes = Vec::new();
                render(&mut bytes)?;
                write_output(path, &bytes)
            }
            Self::Stdout(console) => Ok(console.write(render)?),
        }
    }

    /// For a format without colour. At a terminal, what could steer that is spelled as JSON would.
    pub fn write_plain(&self, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if !self.is_terminal() {
            return self.write(render);
        }
        let mut bytes = Vec::new();
        render(&mut bytes)?;
        let mut shown = String::with_capacity(bytes.len());
        for c in String::from_utf8_lossy(&bytes).chars() {
            if steers(c) && !matches!(c, '\n' | '\t') {
                shown.push_str(&format!("\\u{:04x}", u32::from(c)));
            } else {
                shown.push(c);
            }
        }
        self.print(&shown)
    }

    /// Writes `text` as it is. For a terminal, the caller has made it safe.
    pub fn print(&self, text: &str) -> Result<()> {
        self.write(|out| out.write_all(text.as_bytes()))
    }
}
