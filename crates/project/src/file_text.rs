//! A file's bytes as text, and why there may be none.

use std::{fmt, io};

use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Document};

pub const MAX_TEXT_BYTES: u64 = 16 << 20;

/// A file's text, in which each byte that was not UTF-8 is U+001A, so that offsets hold.
pub struct Text {
    pub text: String,
    pub bad_byte: Option<usize>,
}

#[derive(Debug)]
pub enum ReadError {
    Missing,
    NotAFile,
    /// A symlink leads out of the project.
    Outside,
    TooLarge,
    NotUtf8,
    Io(io::Error),
}

impl Text {
    pub fn parse<'a>(&'a self, path: &'a RelPath, dialect: Dialect) -> Document<'a> {
        let mut doc = Document::parse(path, &self.text, dialect);
        doc.bad_byte = self.bad_byte;
        doc
    }

    pub fn decode(bytes: Vec<u8>) -> Self {
        match String::from_utf8(bytes) {
            Ok(text) => Self { text, bad_byte: None },
            Err(error) => {
                let mut text = String::with_capacity(error.as_bytes().len());
                for chunk in error.as_bytes().utf8_chunks() {
                    text.push_str(chunk.valid());
                    text.extend(chunk.invalid().iter().map(|_| '\u{1a}'));
                }
                Self { text, bad_byte: Some(error.utf8_error().valid_up_to()) }
            }
        }
    }

    /// The text, if all of it was UTF-8.
    pub fn exact(self) -> Result<String, ReadError> {
        if self.bad_byte.is_none() { Ok(self.text) } else { Err(ReadError::NotUtf8) }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::Io(error) }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("the file does not exist"),
            Self::NotAFile => f.write_str("this is not a regular file"),
            Self::Outside => f.write_str("a symlink leads out of the project, so it was not read"),
            Self::TooLarge => {
                write!(f, "the file is over the limit of {} MiB", MAX_TEXT_BYTES >> 20)
            }
            Self::NotUtf8 => f.write_str("the file is not UTF-8"),
            Self::Io(error) => write!(f, "the file cannot be read: {error}"),
        }
    }
}

impl std::error::Error for ReadError {}
