//! Numbers that a table of the rules gives outright, and numbers that a note gives twice.

use canonry_model::Rule;

use super::base::{ERROR, STAT, monster};
use super::checker::{BlockChecker, alternatives, grouped, is_second_value};
use crate::stats::tables::{self, Ability, LEVELS};
use crate::stats::{Mode, Number, Text};

pub static XP: Rule = Rule {
    name: "stat-xp",
    summary: "Experience points that are not those of the challenge rating",
    why: "Encounter budgets and rewards go by them. In its lair a monster is worth the next rating.",
    fix: Some("Review: takes the rating as right, and writes its XP."),
    bad: &[monster!("**Challenge** 2 (400 XP)")],
    good: &[monster!("**Challenge** 2 (450 XP)")],
    ..ERROR
};

pub static PROFICIENCY: Rule = Rule {
    name: "stat-proficiency",
    summary: "A proficiency bonus that is not that of the level or challenge rating",
    why: "Every attack, save and DC that is worked out from it at the table will be off.",
    fix: Some("Review: takes the level or rating as right, and writes its bonus."),
    bad: &[monster!("**Proficiency Bonus** +3")],
    good: &[monster!("**Proficiency Bonus** +2")],
    ..ERROR
};

pub static MODIFIER: Rule = Rule {
    name: "stat-modifier",
    summary: "An ability modifier that is not that of its score",
    why: "The modifier is half of the score less ten, rounded down.",
    fix: Some("Review: takes the score as right, and writes its modifier."),
    bad: &[monster!("|STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|\n|16 (+4)|12|14|6|12|8|")],
    good: &[monster!("|STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|\n|16 (+3)|12|14|6|12|8|")],
    ..ERROR
};

pub static CONFLICT: Rule = Rule {
    name: "stat-conflict",
    summary: "A score, AC, HP, rating or level that differs between the properties and the text",
    why: "One was changed and the other was not, and only the author knows which.",
    bad: &[monster!("**Challenge** 3")],
    good: &[monster!("**Challenge** 2")],
    ..STAT
};

pub static OUT_OF_RANGE: Rule = Rule {
    name: "stat-out-of-range",
    summary: "A challenge rating or level that the game does not have",
    why: "Nothing that follows from it can be checked.",
    bad: &[("Kraken.md", "---\nchallenge_rating: 1/3\n---\n")],
    good: &[("Kraken.md", "---\nchallenge_rating: 1/4\n---\n")],
    ..STAT
};

pub(super) fn check(block: &mut BlockChecker) {
    experience(block);
    proficiency(block);
    modifiers(block);
    conflicts(block);
    ranges(block);
}

fn experience(block: &mut BlockChecker) {
    let sheet = block.sheet;
    for stated in sheet.experience.iter().filter(|_| sheet.mode == Mode::Npc) {
        let Some(own) = stated.beside.or(sheet.challenge()) else { continue };
        let Some(worth) = (if stated.in_lair { own.next() } else { Some(own) }) else { continue };
        if !worth.xp.contains(&stated.points.value) {
            let right = alternatives(worth.xp.iter().map(|&xp| grouped(xp, Some(','))));
            let why = if stated.in_lair {
                format!("{} in its lair, as for CR {}", own.rating, worth.rating)
            } else {
                own.rating.to_owned()
            };
            let message = format!("XP is {}, should be {right} for CR {why}", &*stated.points.text);
            let is_surely_own =
                stated.beside.is_some() || stated.in_lair || stated.points.text.is_data();
            let all =
                sheet.experience.iter().map(|it| (&it.points, worth.xp.contains(&it.points.value)));
            if !is_surely_own && is_second_value(&stated.points, all) {
                block.doubt(&XP, &stated.points, message);
            } else {
                block.correct(&XP, "XP", &stated.points, worth.xp.last().copied(), message);
            }
        }
    }
}

fn proficiency(block: &mut BlockChecker) {
    let (sheet, right) = (block.sheet, block.sheet.proficiency_bonuses());
    for stated in
        sheet.proficiency.iter().filter(|it| !right.is_empty() && !right.contains(&it.value))
    {
        let of_level =
            sheet.level().map(|it| format!("{:+} for level {it}", tables::proficiency_at(it)));
        let of_rating =
            sheet.challenge().map(|it| format!("{:+} for CR {}", it.proficiency, it.rating));
        let expected = alternatives(of_level.into_iter().chain(of_rating));
        let message = format!("proficiency bonus is {:+}, should be {expected}", stated.value);
        let sole = (right.len() == 1).then(|| right[0]);
        let all = sheet.proficiency.iter().map(|it| (it, right.contains(&it.value)));
        if !stated.text.is_data() && is_second_value(stated, all) {
            block.doubt(&PROFICIENCY, stated, message);
        } else {
            block.correct(&PROFICIENCY, "proficiency bonus", stated, sole, message);
        }
    }
}

fn modifiers(block: &mut BlockChecker) {
    for stated in &block.sheet.scores {
        let (name, score) = (stated.ability.short(), stated.score.value);
        let right = tables::modifier(score);
        if let Some(printed) = stated.modifier.as_ref().filter(|printed| printed.value != right) {
            let message = format!(
                "{name} modifier is {:+}, should be {right:+}: ({score} − 10) ÷ 2, rounded down",
                printed.value
            );
            block.correct(&MODIFIER, &format!("{name} modifier"), printed, Some(right), message);
        }
    }
}

fn conflicts(block: &mut BlockChecker) {
    fn numbers<'s>(all: impl IntoIterator<Item = &'s Number>) -> Vec<(String, &'s Text)> {
        all.into_iter().map(|number| (number.value.to_string(), &number.text)).collect()
    }
    let sheet = block.sheet;
    let ratings = sheet
        .ratings
        .iter()
        .map(|it| (it.challenge.map_or(&*it.text, |it| it.rating).to_owned(), &it.text));
    let scores = Ability::ALL.map(|ability| {
        let stated = sheet.scores.iter().filter(|it| it.ability == ability);
        (ability.short(), numbers(stated.map(|it| &it.score)))
    });
    let others = [
        ("AC", numbers(&sheet.armor)),
        ("HP", numbers(sheet.hit_points.iter().map(|(points, _)| points))),
        ("level", numbers(&sheet.levels)),
        ("CR", ratings.collect()),
    ];
    for (name, stated) in scores.into_iter().chain(others) {
        let Some((property, key)) = stated.first().filter(|(_, text)| text.is_data()) else {
            continue;
        };
        for (value, text) in stated.iter().filter(|(value, _)| value != property) {
            let other = block.at(key);
            let message = format!("{name} is {value} here, but {property} in the properties");
            block.report(&CONFLICT, text, message).related(other, "the property");
        }
    }
}

fn ranges(block: &mut BlockChecker) {
    let sheet = block.sheet;
    for rating in sheet.ratings.iter().filter(|rating| rating.challenge.is_none()) {
        let message = format!("CR is {}, should be 0, 1/8, 1/4, 1/2 or 1 to 30", &*rating.text);
        block.report(&OUT_OF_RANGE, &rating.text, message);
    }
    for level in sheet.levels.iter().filter(|level| !LEVELS.contains(&level.value)) {
        block.report(
            &OUT_OF_RANGE,
            &level.text,
            format!("level is {}, should be 1 to 20", level.value),
        );
    }
}
