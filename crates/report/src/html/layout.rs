//! Places the nodes of a small graph: those few links apart lie close, and no two labels overlap.
//! The same graph always gives the same picture.

use std::collections::VecDeque;

const WIDEST: f64 = 1000.0;
/// The height that a node takes up, and the room beside it.
const ROW: f64 = 38.0;
const GAP: f64 = 16.0;
const ROUNDS: i32 = 60;
/// Successive turns by this angle spread points evenly over a disc.
const GOLDEN_ANGLE: f64 = 2.399_963;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub struct GraphLayout {
    pub width: f64,
    pub height: f64,
    pub points: Vec<Point>,
}

impl Point {
    pub fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y).max(1e-6)
    }

    /// The points of a spiral around this one, which is the first of them.
    fn spiral(self, spacing: f64) -> impl Iterator<Item = Self> {
        (0..).map(f64::from).map(move |step| {
            let ((sin, cos), radius) = ((step * GOLDEN_ANGLE).sin_cos(), spacing * step.sqrt());
            Self { x: self.x + radius * cos, y: self.y + radius * sin }
        })
    }
}

/// `widths` has the width of each node's label. Earlier nodes get the better places.
pub fn lay_out(widths: &[f64], edges: &[(usize, usize)]) -> GraphLayout {
    // A small graph can afford more air around each node.
    let air = 1.9 + 24.0 / (widths.len() as f64 + 3.0);
    let area = air * ROW * widths.iter().map(|width| width + GAP).sum::<f64>();
    let width = (area * 2.6).sqrt().clamp(360.0, WIDEST);
    let ideal = relax(&hops(widths.len(), edges));
    let xs = spread(ideal.iter().map(|point| point.x).collect(), width);
    let ys = spread(ideal.iter().map(|point| point.y).collect(), area / width);

    let mut points: Vec<Point> = Vec::new();
    for ((x, y), own) in xs.zip(ys).zip(widths) {
        let margin = own / 2.0 + GAP;
        let is_free = |place: &Point| {
            let clears = |(other, theirs): (&Point, &f64)| {
                (place.y - other.y).abs() >= ROW
                    || (place.x - other.x).abs() >= margin + theirs / 2.0
            };
            (margin..=width - margin).contains(&place.x)
                && place.y >= ROW / 2.0
                && points.iter().zip(widths).all(clears)
        };
        // There is no lower edge, so the spiral always finds room.
        let wanted = Point { x: x.clamp(margin, width - margin), y: y + ROW / 2.0 };
        points.extend(wanted.spiral(4.0).find(is_free));
    }
    let height = points.iter().map(|point| point.y).fold(0.0, f64::max) + ROW / 2.0;
    GraphLayout { width, height, points }
}

/// How many links lie between each pair of nodes. Pairs with no path count as a little further
/// apart than the furthest with one.
fn hops(count: usize, edges: &[(usize, usize)]) -> Vec<Vec<f64>> {
    let mut neighbours = vec![Vec::new(); count];
    for &(from, to) in edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let from = |start: usize| {
        let mut hops = vec![None; count];
        let mut queue = VecDeque::from([(start, 0.0)]);
        while let Some((node, distance)) = queue.pop_front() {
            if hops[node].is_none() {
                hops[node] = Some(distance);
                queue.extend(neighbours[node].iter().map(|&next| (next, distance + 1.0)));
            }
        }
        hops
    };
    let rows: Vec<Vec<Option<f64>>> = (0..count).map(from).collect();
    let furthest = rows.iter().flatten().flatten().copied().fold(0.0, f64::max);
    let filled =
        |row: &Vec<Option<f64>>| row.iter().map(|hops| hops.unwrap_or(furthest + 0.5)).collect();
    rows.iter().map(filled).collect()
}

/// Moves each pair toward its wanted distance, by smaller steps each round, near pairs the most.
fn relax(wanted: &[Vec<f64>]) -> Vec<Point> {
    let mut points: Vec<Point> = Point { x: 0.0, y: 0.0 }.spiral(0.3).take(wanted.len()).collect();
    for round in 0..ROUNDS {
        let step = 20.0 * 0.9_f64.powi(round);
        for (a, row) in wanted.iter().enumerate() {
            for (b, &hops) in row.iter().enumerate().take(a) {
                let distance = points[a].distance(points[b]);
                let pull = (step / (hops * hops)).min(1.0) * (distance - hops) / distance / 2.0;
                let (dx, dy) =
                    (pull * (points[a].x - points[b].x), pull * (points[a].y - points[b].y));
                points[a] = Point { x: points[a].x - dx, y: points[a].y - dy };
                points[b] = Point { x: points[b].x + dx, y: points[b].y + dy };
            }
        }
    }
    points
}

/// `values` over all of `length`, in their order. Going mostly by rank closes the gaps that a few
/// far nodes would leave.
fn spread(values: Vec<f64>, length: f64) -> impl Iterator<Item = f64> {
    let mut sorted = values.clone();
    sorted.sort_by(f64::total_cmp);
    values.into_iter().map(move |value| {
        let last = sorted.len() - 1;
        let by_rank = sorted.partition_point(|&other| other < value) as f64 / last.max(1) as f64;
        let by_value = (value - sorted[0]) / (sorted[last] - sorted[0]).max(1e-6);
        length * (0.75 * by_rank + 0.25 * by_value)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_labels_of_a_crowded_star_stay_apart_and_in_the_picture() {
        let spokes: Vec<_> = (1..60).map(|leaf| (0, leaf)).collect();
        let GraphLayout { width, height, points } = lay_out(&[150.0; 60], &spokes);
        for (index, a) in points.iter().enumerate() {
            assert!((75.0..width - 75.0).contains(&a.x) && (0.0..height).contains(&a.y));
            assert!(
                points[..index]
                    .iter()
                    .all(|b| (a.x - b.x).abs() > 150.0 || (a.y - b.y).abs() >= ROW)
            );
        }
    }

    #[test]
    fn linked_nodes_lie_closer_than_the_ends_of_their_chain() {
        let points = lay_out(&[40.0; 5], &[(0, 3), (3, 1), (1, 4), (4, 2)]).points;
        assert!(points[0].distance(points[3]) * 2.0 < points[0].distance(points[2]));
    }
}
