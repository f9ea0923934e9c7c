//! A row of the report, what its numbers come to, and the totals of all rows.

use crate::pieces::{Obstacle, Piece};
use crate::statements::{Name, Planned};

pub struct Row {
    pub planned: Planned,
    /// The pieces that count for it.
    pub pieces: Vec<Piece>,
    pub missing: Vec<Name>,
    pub unplanned: Vec<Piece>,
    /// The design's names and those of the pieces have too little in common to be compared.
    pub names_differ: bool,
    /// Why Found was not taken.
    pub not_taken: Option<Reason>,
    /// The files that stood in the way of counting.
    pub obstacles: Vec<Obstacle>,
    /// The globs or the folders in which its type was sought or found.
    pub sought_in: Vec<String>,
}

/// Where several hold, the earliest is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    NoCodeRoot,
    BinaryTable,
    Unreadable,
    InCode,
    /// The game has begun, and may have them under another word.
    NoneNamedSo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Complete,
    InProgress,
    Early,
    NotStarted,
    NotAssessed,
}

pub struct Totals {
    pub specified: u64,
    pub found: u64,
    pub gap: u64,
    /// The systems of the rows whose Found was not taken.
    pub left_out: Vec<String>,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoCodeRoot => "code root unresolved",
            Self::BinaryTable => "binary data table",
            Self::Unreadable => "data unreadable",
            Self::InCode => "content in code",
            Self::NoneNamedSo => "nothing is named so",
        }
    }
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "COMPLETE",
            Self::InProgress => "IN PROGRESS",
            Self::Early => "EARLY",
            Self::NotStarted => "NOT STARTED",
            Self::NotAssessed => "NOT ASSESSED",
        }
    }
}

impl Row {
    pub fn new(planned: Planned) -> Self {
        Self {
            planned,
            pieces: Vec::new(),
            missing: Vec::new(),
            unplanned: Vec::new(),
            names_differ: false,
            not_taken: None,
            obstacles: Vec::new(),
            sought_in: Vec::new(),
        }
    }

    /// Each name has the piece that its partner is the index of, or is missing.
    pub(super) fn take_partners(
        &mut self,
        names: Vec<Name>,
        partners: &[Option<usize>],
        pieces: &[&Piece],
    ) {
        for (name, partner) in names.into_iter().zip(partners) {
            match *partner {
                Some(at) => self.pieces.push(pieces[at].clone()),
                None => self.missing.push(name),
            }
        }
    }

    pub fn specified(&self) -> usize {
        self.planned.specified as usize
    }

    pub fn found(&self) -> Option<usize> {
        self.not_taken.is_none().then_some(self.pieces.len())
    }

    pub fn gap(&self) -> Option<usize> {
        Some(self.specified().saturating_sub(self.found()?))
    }

    /// From 0 to 1.
    pub fn share_built(&self) -> Option<f64> {
        Some(1.0 - self.gap()? as f64 / self.specified() as f64)
    }

    pub fn status(&self) -> Status {
        match self.found() {
            None => Status::NotAssessed,
            Some(0) => Status::NotStarted,
            Some(found) if found >= self.specified() => Status::Complete,
            Some(found) if found * 2 >= self.specified() => Status::InProgress,
            Some(_) => Status::Early,
        }
    }

    pub fn is_high_priority(&self) -> bool {
        let system = &self.planned.system;
        matches!(self.status(), Status::Early | Status::NotStarted)
            && (system.is_due_first() || !system.blocks.is_empty())
    }
}

impl Totals {
    pub fn of(rows: &[Row]) -> Self {
        let mut totals = Self { specified: 0, found: 0, gap: 0, left_out: Vec::new() };
        for row in rows {
            let system = &row.planned.system.name;
            match row.found().zip(row.gap()) {
                Some((found, gap)) => {
                    totals.specified += row.specified() as u64;
                    totals.found += found as u64;
                    totals.gap += gap as u64;
                }
                None if totals.left_out.contains(system) => {}
                None => totals.left_out.push(system.clone()),
            }
        }
        totals
    }

    /// Rounded half up. It would flatter or alarm if rows were left out, so then there is none.
    pub fn gap_percent(&self) -> Option<u64> {
        let percent = (self.gap * 200 + self.specified).checked_div(self.specified * 2);
        percent.filter(|_| self.left_out.is_empty())
    }
}
