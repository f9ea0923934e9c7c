//! Where the result of a command goes: to the file that `--output` names, or to standard output.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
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

    /// Writes `text` as it is. For a terminal, the caller has made it safe.
    pub fn print(&self, text: &str) -> Result<()> {
        self.write(|out| out.write_all(text.as_bytes()))
    }
}
