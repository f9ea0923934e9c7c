//! Hit points and damage against those of the official monsters.
//!
//! The table is worked out from the monsters of the System Reference Documents 5.1 and 5.2.1, by
//! Wizards of the Coast LLC, which are under the Creative Commons Attribution 4.0 licence.

use canonry_model::Rule;

use super::base::{ADVICE, monster};
use super::checker::BlockChecker;
use crate::stats::Mode;
use crate::stats::tables::CHALLENGES;

pub static CHALLENGE: Rule = Rule {
    name: "stat-challenge",
    summary: "Hit points or damage far outside those of the official monsters of that rating",
    why: "An encounter that is budgeted by the rating will be much harder or easier than planned. \
          Far is over twice the most, or under a third of the least, in the SRD.",
    bad: &[monster!("**Hit Points** 300 (40d10 + 80)")],
    good: &[monster!("**Hit Points** 90 (12d10 + 24)")],
    ..ADVICE
};

/// For each rating in turn: the fewest hit points at that rating or above, and the most hit points
/// and the largest average of one damage roll at that rating or below.
#[rustfmt::skip]
const OFFICIAL: [(i32, i32, i32); CHALLENGES.len()] = [
    (1, 13, 4), (2, 17, 7), (2, 24, 10), (7, 33, 12), (7, 52, 18), (22, 85, 22), (32, 90, 22),
    (40, 120, 32), (40, 147, 32), (40, 152, 45), (75, 168, 49), (75, 184, 55), (97, 200, 55),
    (97, 229, 56), (97, 248, 66), (97, 248, 66), (97, 248, 66), (97, 248, 66), (97, 248, 66),
    (135, 262, 66), (135, 356, 66), (135, 356, 66), (135, 356, 70), (135, 356, 72), (135, 367, 72),
    (385, 444, 88), (468, 487, 88), (507, 546, 91),
    // The SRD has nothing from 25 to 29, so these take the wider of the bounds on either side.
    (507, 697, 91), (507, 697, 91), (507, 697, 91), (507, 697, 91), (507, 697, 91), (676, 697, 91),
];

pub(super) fn check(block: &mut BlockChecker) {
    let sheet = block.sheet;
    let Some(challenge) = sheet.challenge() else { return };
    let Some(index) = CHALLENGES.iter().position(|it| it == challenge) else { return };
    // Rating 0 is also given to what is never fought, such as a ship or a summoned spirit.
    if sheet.mode != Mode::Npc || index == 0 || !sheet.other_ratings.is_empty() {
        return;
    }
    let ((least, most, hardest), rating) = (OFFICIAL[index], challenge.rating);
    if let Some((points, _)) = sheet.hit_points.first() {
        let is_minion = || sheet.source.contains("inion");
        if points.value > most * 2 || points.value * 3 < least && !is_minion() {
            let message = format!(
                "HP is {}; official monsters of about CR {rating} have {least} to {most}",
                points.value
            );
            block.report(&CHALLENGE, &points.text, message);
        }
    }
    let largest = sheet.damage.iter().map(|(average, _)| average).max_by_key(|it| it.value);
    if let Some(damage) = largest.filter(|damage| damage.value > hardest * 2) {
        let message = format!(
            "damage is {}; no official monster up to CR {rating} rolls more than {hardest}",
            damage.value
        );
        block.report(&CHALLENGE, &damage.text, message);
    }
}
