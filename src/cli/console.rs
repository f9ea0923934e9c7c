//! The standard streams: results to one; progress, questions and errors to the other.

use std::cell::RefCell;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anstream::AutoStream;
use anyhow::Result;
use canonry_engine::Progress;
use canonry_syntax::text::printable;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::exit::Exit;

pub struct Console {
    out: RefCell<Box<dyn Write>>,
    err: RefCell<Box<dyn Write>>,
    out_takes_color: bool,
    err_takes_color: bool,
    pub out_is_terminal: bool,
    err_is_terminal: bool,
    /// Whether a person can be asked: standard input and error are both terminals.
    pub interactive: bool,
}

/// A run that ends sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

impl Console {
    pub fn standard() -> Self {
        let takes_color = |choice| choice != anstream::ColorChoice::Never;
        Self {
            out: RefCell::new(Box::new(AutoStream::always(io::stdout()))),
            err: RefCell::new(Box::new(AutoStream::always(io::stderr()))),
            out_takes_color: takes_color(AutoStream::choice(&io::stdout())),
            err_takes_color: takes_color(AutoStream::choice(&io::stderr())),
            out_is_terminal: io::stdout().is_terminal(),
            err_is_terminal: io::stderr().is_terminal(),
            interactive: io::stdin().is_terminal() && io::stderr().is_terminal(),
        }
    }

    /// For a run within another program, with no terminal.
    pub fn piped(out: impl Write + 'static, err: impl Write + 'static) -> Self {
        let (out, err) = (RefCell::new(Box::new(out) as _), RefCell::new(Box::new(err) as _));
        Self {
            out,
            err,
            out_takes_color: false,
            err_takes_color: false,
            out_is_terminal: false,
            err_is_terminal: false,
            interactive: false,
        }
    }

    /// Writes to standard output. A reader that has gone, as `head` does, is no error.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut out = self.out.borrow_mut();
        let mut buffered = BufWriter::with_capacity(1 << 16, &mut *out);
        match write(&mut buffered).and_then(|()| buffered.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other,
        }
    }

    /// Writes text that is already safe for a terminal to standard output.
    pub fn print(&self, text: &str) -> io::Result<()> {
        self.write(|out| out.write_all(text.as_bytes()))
    }

    /// Writes text that is already safe for a terminal to standard error.
    pub fn show(&self, text: &str) {
        // With standard error gone there is nobody left to tell.
        _ = self.err.borrow_mut().write_all(text.as_bytes());
    }

    /// A remark on standard error, which may hold a user's text.
    pub fn note(&self, text: &str) {
        text.lines().for_each(|line| self.show(&format!("{}\n", printable(line))));
    }

    pub fn warn(&self, text: &str) {
        self.note(&format!("warning: {text}"));
    }

    pub fn error(&self, text: &str) {
        self.note(&format!("error: {text}"));
    }

    /// Prints clap's help, or its complaint about the arguments.
    pub fn usage(&self, usage: &clap::Error) -> Result<Exit> {
        let text = |color| {
            if color { usage.render().ansi().to_string() } else { usage.render().to_string() }
        };
        // The complaint quotes an argument, whose escape codes must not pass for clap's own colours.
        let quotes_control = usage
            .context()
            .any(|(_, value)| value.to_string().contains(|c: char| c.is_control() && c != '\n'));
        if quotes_control {
            self.note(&text(false));
            return Ok(Exit::Trouble);
        }
        if usage.use_stderr() {
            self.show(&text(self.err_takes_color));
            return Ok(Exit::Trouble);
        }
        self.print(&text(self.out_takes_color))?;
        Ok(Exit::Clean)
    }

    pub fn colors_out(&self, choice: ColorChoice) -> bool {
        choice == ColorChoice::Always || choice == ColorChoice::Auto && self.out_takes_color
    }

    pub fn colors_err(&self, choice: ColorChoice) -> bool {
        choice == ColorChoice::Always || choice == ColorChoice::Auto && self.err_takes_color
    }

    /// Asks for a line of text. `None` without a terminal, and at the end of input.
    fn ask(&self, prompt: &str) -> Option<String> {
        if !self.interactive {
            return None;
        }
        self.show(&format!("{} ", printable(prompt)));
        let answer = io::stdin().lines().next().and_then(Result::ok);
        if answer.is_none() {
            self.show("\n");
        }
        Some(answer?.trim().to_owned())
    }

    /// Only a typed yes is one.
    pub fn confirm(&self, question: &str) -> bool {
        let answer = self.ask(&format!("{question} [y/N]")).unwrap_or_default();
        ["y", "yes"].iter().any(|yes| answer.eq_ignore_ascii_case(yes))
    }

    /// Lists the choices and gives the index of the one picked, if any is.
    pub fn choose(&self, question: &str, choices: &[String]) -> Option<usize> {
        if !self.interactive {
            return None;
        }
        self.list(question, choices);
        self.pick("Choose", choices.len()).flatten()
    }

    pub fn list(&self, question: &str, choices: &[String]) {
        self.show(&format!("{}\n", printable(question)));
        for (choice, number) in choices.iter().zip(1..) {
            self.show(&format!("  {number}) {}\n", printable(choice)));
        }
    }

    /// The index of one of `count` listed choices: `Some(None)` if the question is skipped, and
    /// `None` at the end of input.
    pub fn pick(&self, lead: &str, count: usize) -> Option<Option<usize>> {
        loop {
            let answer = self.ask(&format!("{lead} 1-{count}, or Enter to skip:"))?;
            let number = answer.parse().ok().filter(|number| (1..=count).contains(number));
            if number.is_some() || answer.is_empty() {
                return Some(number.map(|number| number - 1));
            }
        }
    }

    /// A bar that appears on a terminal once a scan has proved slow, and goes when it ends.
    pub fn progress(&self) -> Option<Progress> {
        if !self.err_is_terminal {
            return None;
        }
        let style = ProgressStyle::with_template("Reading {bar:30} {pos}/{len} files").ok()?;
        let bar = ProgressBar::hidden().with_style(style);
        let started = Instant::now();
        Some(Arc::new(move |done, total| {
            if done == total {
                bar.finish_and_clear();
            } else if done % 64 == 0 && !bar.is_finished() && started.elapsed() > PATIENCE {
                if bar.is_hidden() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.set_length(total as u64);
                bar.set_position(done as u64);
            }
        }))
    }
}
