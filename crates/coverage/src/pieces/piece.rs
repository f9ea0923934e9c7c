//! What a search of the project finds.

use canonry_syntax::text::RelPath;

use crate::words::ContentType;

#[derive(Clone, Debug)]
pub struct Piece {
    /// `None` for a scene that only a planned name can show to be content.
    pub content: Option<ContentType>,
    pub shown: String,
    /// The first is the one that tells it from other pieces. A record may have none.
    pub names: Vec<String>,
    pub path: RelPath,
    pub line: u32,
    pub is_scene: bool,
}

/// A file of some type whose pieces cannot be counted, or not for certain.
#[derive(Clone, Debug)]
pub struct Obstacle {
    pub content: ContentType,
    pub path: RelPath,
    pub kind: ObstacleKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ObstacleKind {
    BinaryTable,
    /// A collection that does not parse, and why.
    Unreadable(String),
    /// A collection that parses and is not empty, in which no record was found.
    NoRecords,
    /// One piece, which is counted though it does not parse.
    Malformed(String),
    /// A script or a scene that speaks of the content.
    Code,
}

#[derive(Default)]
pub struct BuiltContent {
    pub pieces: Vec<Piece>,
    pub obstacles: Vec<Obstacle>,
}
