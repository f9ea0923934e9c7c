//! The design's numbers against the game's, as a line and a table.

use canonry_model::Block;
use canonry_syntax::text::counted;
use serde_json::{Value, json};

use super::Report;
use crate::values::Mismatch;

impl Report<'_> {
    /// Nothing if the design names no number.
    pub(super) fn values_line(&self) -> Option<Block> {
        let values = &self.outcome.values;
        let stated = counted(values.stated, "value");
        Some(Block::line(match (values.compared, values.mismatches.len()) {
            _ if values.stated == 0 => return None,
            (0, _) => {
                format!("Values are not assessed: the game has no name of the design's {stated}")
            }
            (compared, differing) => {
                let verb = if differing == 1 { "differs" } else { "differ" };
                format!(
                    "{compared} of the design's {stated} compared with the game; {differing} {verb}"
                )
            }
        }))
    }

    pub(super) fn values_table(&self) -> Option<Block> {
        let cells = |Mismatch { design, game }: &Mismatch| {
            vec![
                design.full_name(),
                design.written.clone(),
                game.written.clone(),
                self.wording.place(&design.source),
                self.wording.place(&game.source),
            ]
        };
        let rows: Vec<_> = self.outcome.values.mismatches.iter().map(cells).collect();
        let header = ["Value", "Design", "Game", "In the design", "In the game"];
        if rows.is_empty() { None } else { Some(Block::table(&header, rows)) }
    }

    pub(super) fn values_details(&self) -> Value {
        let (values, project) = (&self.outcome.values, self.wording.project);
        let mismatches = values.mismatches.iter().map(|mismatch| {
            let Mismatch { design, game } = mismatch;
            json!({
                "name": design.full_name(),
                "design": {
                    "value": design.written,
                    "path": project.display(&design.source.at.path),
                    "line": design.source.line,
                },
                "game": {
                    "name": game.name,
                    "value": game.written,
                    "path": project.display(&game.source.at.path),
                    "line": game.source.line,
                },
                "outside_safe_range": mismatch.broken_range().is_some(),
            })
        });
        json!({
            "stated": values.stated,
            "compared": values.compared,
            "mismatches": mismatches.collect::<Vec<_>>(),
        })
    }
}
