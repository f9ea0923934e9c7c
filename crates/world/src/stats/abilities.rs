//! Tables that give all six ability scores, across or down.

use super::sheet::Score;
use super::tables::{self, Ability};
use super::{Number, Text};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ColumnRole {
    Score,
    Modifier,
    Save,
    Other,
}

/// What the cells after an ability hold where no title says otherwise.
const USUAL_ORDER: [ColumnRole; 3] = [ColumnRole::Score, ColumnRole::Modifier, ColumnRole::Save];

/// The scores that a table gives, one for each ability at most.
pub fn scores(rows: &[Vec<Text>]) -> Vec<Score> {
    let mut scores = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let titles: Vec<_> = row.iter().map(bare_ability).collect();
        let is_across = titles.windows(2).any(|it| matches!(it, [Some(a), Some(b)] if a != b));
        for (column, cell) in row.iter().enumerate() {
            let Some((ability, rest)) = ability(cell) else { continue };
            if scores.iter().any(|known: &Score| known.ability == ability) {
                continue;
            }
            let cells = if is_across {
                below(&rows[index + 1..], column)
            } else {
                beside(row, column, (index > 0).then(|| &rows[0][..]), rest)
            };
            scores.extend(score(ability, &cells));
        }
    }
    scores
}

pub fn are_all_six(scores: &[Score]) -> bool {
    scores.len() == Ability::ALL.len()
        && Ability::ALL.iter().all(|&it| scores.iter().any(|score| score.ability == it))
}

/// `STR`, `Strength (STR)` or `Str 18`, with the score of the last.
fn ability(cell: &Text) -> Option<(Ability, Option<Text>)> {
    let rest = cell.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let ability = Ability::named(cell.before(rest))?;
    let rest = rest.trim_start_matches([' ', '\n', '.', ':']);
    if rest.is_empty() || Ability::named(rest.trim_matches(['(', ')'])) == Some(ability) {
        return Some((ability, None));
    }
    rest.starts_with(|c: char| c.is_ascii_digit()).then(|| (ability, Some(cell.part(rest))))
}

fn bare_ability(cell: &Text) -> Option<Ability> {
    ability(cell).filter(|(_, score)| score.is_none()).map(|(ability, _)| ability)
}

/// `None` for a title that says nothing.
fn role(title: &Text) -> Option<ColumnRole> {
    const STARTS: [(&str, ColumnRole); 7] = [
        ("score", ColumnRole::Score),
        ("value", ColumnRole::Score),
        ("total", ColumnRole::Score),
        ("mod", ColumnRole::Modifier),
        ("bonus", ColumnRole::Modifier),
        ("save", ColumnRole::Save),
        ("saving", ColumnRole::Save),
    ];
    if !title.starts_with(char::is_alphabetic) || ability(title).is_some() {
        return None;
    }
    let title = title.to_ascii_lowercase();
    let title = title.trim_start_matches("ability ");
    Some(
        STARTS
            .iter()
            .find(|(start, _)| title.starts_with(start))
            .map_or(ColumnRole::Other, |it| it.1),
    )
}

fn below(rows: &[Vec<Text>], column: usize) -> Vec<(ColumnRole, Text)> {
    let own = rows.iter().take_while(|row| row.iter().all(|cell| bare_ability(cell).is_none()));
    let cells = own.take(USUAL_ORDER.len() + 1).enumerate().filter_map(|(index, row)| {
        let cell = row.get(column)?;
        let title = row.first().filter(|_| column > 0).and_then(role);
        // A second row of plain numbers is another creature's scores.
        let usual = USUAL_ORDER.get(index).filter(|_| index == 0 || is_signed(cell));
        Some((title.or(usual.copied())?, cell.clone()))
    });
    cells.collect()
}

fn beside(
    row: &[Text],
    column: usize,
    header: Option<&[Text]>,
    own: Option<Text>,
) -> Vec<(ColumnRole, Text)> {
    let mut cells: Vec<_> = own.map(|score| (ColumnRole::Score, score)).into_iter().collect();
    for (column, cell) in row.iter().enumerate().skip(column + 1) {
        if ability(cell).is_some() {
            break;
        }
        let title = header.and_then(|header| role(header.get(column)?));
        let usual = USUAL_ORDER.get(cells.len()).copied().unwrap_or(ColumnRole::Other);
        cells.push((title.unwrap_or(usual), cell.clone()));
    }
    cells
}

fn is_signed(cell: &Text) -> bool {
    cell.trim_start_matches('(').starts_with(['+', '-', '−', '–'])
}

/// `14 +2` in one cell. It could be a sum, unless the second is the first's modifier.
fn run_together(cell: &Text) -> Option<(Number, Option<Number>)> {
    let (score, modifier) = cell.split_once(char::is_whitespace)?;
    let (score, modifier) = (cell.part(score).number()?, cell.part(modifier).number()?);
    (tables::modifier(score.value) == modifier.value).then_some((score, Some(modifier)))
}

fn score(ability: Ability, cells: &[(ColumnRole, Text)]) -> Option<Score> {
    let position = cells.iter().rposition(|(role, _)| *role == ColumnRole::Score)?;
    let cell = &cells[position].1;
    let (first, second) = match cell.number() {
        Some(first) => {
            (first.clone(), cell.parenthesis_after(&first.text).and_then(|it| it.number()))
        }
        None => run_together(cell)?,
    };
    let (score, modifier) = match second {
        Some(second) if first.has_sign() => (second, Some(first)),
        // `18 (20)` is a score and its boosted value.
        second => (first, second.filter(|it| it.has_sign() || it.value == 0)),
    };
    let later = |wanted| -> Option<Number> {
        let (_, cell) = cells[position..].iter().find(|(role, _)| *role == wanted)?;
        cell.part(cell.trim_start_matches('(')).number()
    };
    let modifier = modifier.or_else(|| later(ColumnRole::Modifier));
    let save = later(ColumnRole::Save);
    (!score.has_sign()).then_some(Score { ability, score, modifier, save })
}
