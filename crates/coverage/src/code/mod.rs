//! The little that is read of a game's source code: its named numbers, its enums and its tables.

mod assignment;
mod constants;
mod lexer;
mod tables;

pub use constants::constants;
pub use lexer::{Kind, tokens};
pub use tables::tables;
