//! Counts that stand side by side, and are parts of one whole.

use rustc_hash::{FxHashMap, FxHashSet};

use super::statement::{Precision, Statement};

/// Counts of one type and milestone are parts of one whole if each has words of its own
/// (`5 main quests`, `12 side quests`), or if one of them is their total.
pub fn add_up(statements: Vec<Statement>) -> Vec<Statement> {
    if statements.len() < 2 {
        return statements;
    }
    let mut groups: Vec<Vec<Statement>> = Vec::new();
    let mut positions = FxHashMap::default();
    for statement in statements {
        let key = (statement.content, statement.milestone, statement.precision == Precision::Vague);
        let position = *positions.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(statement);
    }
    groups.into_iter().flat_map(add_up_group).collect()
}

fn add_up_group(mut group: Vec<Statement>) -> Vec<Statement> {
    let totals: Vec<usize> = (0..group.len()).filter(|&at| group[at].is_total).collect();
    if let Some(&total) = totals.iter().max_by_key(|&&at| group[at].number) {
        return vec![group.swap_remove(total)];
    }
    let mut seen = FxHashSet::default();
    if !group.iter().all(|each| !each.part.is_empty() && seen.insert(&each.part)) {
        return group;
    }
    group.into_iter().reduce(Statement::plus).into_iter().collect()
}

impl Statement {
    /// The whole that this count and `other` are parts of.
    fn plus(mut self, other: Self) -> Self {
        self.number = self.number.saturating_add(other.number);
        self.names.extend(other.names);
        self.text += &format!(" + {}", other.text);
        self.part += &other.part;
        self.has_cue |= other.has_cue;
        (self.is_narrowed, self.contradicted) = (false, None);
        if other.precision == Precision::Inexact {
            self.precision = Precision::Inexact;
        }
        self
    }
}
