//! Hit points against the dice that they come from.

use std::ops::RangeInclusive;

use canonry_model::Rule;

use super::base::{ADVICE, ERROR, STAT, cleric, monster};
use super::checker::BlockChecker;
use crate::stats::tables::{Ability, Effect};
use crate::stats::{Dice, Mode, Number, Sheet};

pub static HIT_POINTS: Rule = Rule {
    name: "stat-hit-points",
    summary: "Hit points that the hit dice cannot give",
    why: "A monster has the average of its dice, rounded down. A character has something that its \
          class's dice can roll, with Constitution and any feat or trait that the note names.",
    bad: &[monster!("**Hit Points** 50 (6d10 + 12)")],
    good: &[monster!("**Hit Points** 45 (6d10 + 12)")],
    ..ERROR
};

pub static ROLLED: Rule = Rule {
    name: "stat-hit-points-rolled",
    summary: "A character's hit points that are possible, but not the fixed value",
    why: "That is fine if they were rolled, and a slip if they were not.",
    bad: &[cleric!("**HP** 26")],
    good: &[cleric!("**HP** 24")],
    ..ADVICE
};

pub static HIT_DICE: Rule = Rule {
    name: "stat-hit-dice",
    summary: "A bonus on a monster's hit dice that is not its Constitution's",
    why: "Each hit die adds the Constitution modifier once.",
    bad: &[monster!("**Hit Points** 51 (6d10 + 18)")],
    good: &[monster!("**Hit Points** 45 (6d10 + 12)")],
    ..STAT
};

pub static DIE_SIZE: Rule = Rule {
    name: "stat-hit-die-size",
    summary: "A monster's hit die that is not that of its size",
    why: "From Tiny to Gargantuan, the dice are d4, d6, d8, d10, d12 and d20.",
    bad: &[monster!("**Size** Huge\n**Hit Points** 45 (6d10 + 12)")],
    good: &[monster!("**Size** Large\n**Hit Points** 45 (6d10 + 12)")],
    ..ADVICE
};

pub(super) fn check(block: &mut BlockChecker) {
    match block.sheet.mode {
        Mode::Npc => {
            averages(block);
            dice(block);
        }
        Mode::Pc => character(block),
        Mode::Both | Mode::Unknown => {}
    }
}

/// What each hit die of a monster may add; the plain case first.
fn bonuses_per_die(sheet: &Sheet) -> Vec<i32> {
    let Some(constitution) = sheet.modifier(Ability::Con) else { return Vec::new() };
    let extras = sheet.allowances.iter().filter_map(|allowance| match allowance.effect {
        Effect::HitPointsPerDie(extra) => Some(extra),
        _ => None,
    });
    [0].into_iter().chain(extras).map(|extra| constitution + extra).collect()
}

fn averages(block: &mut BlockChecker) {
    let sheet = block.sheet;
    let any_printed = sheet.hit_points.iter().find_map(|(_, dice)| dice.as_ref());
    for (points, printed) in &sheet.hit_points {
        let stated_apart = sheet.hit_dice.first().filter(|_| printed.is_none());
        let Some(dice) = printed.as_ref().or(stated_apart).or(any_printed) else { continue };
        let bonuses = match dice.bonus {
            None if stated_apart.is_some() => {
                bonuses_per_die(sheet).iter().map(|it| it.saturating_mul(dice.count)).collect()
            }
            bonus => vec![bonus.unwrap_or(0)],
        };
        let total = |bonus: i32| dice.average().saturating_add(bonus).max(1);
        if let Some(&bonus) =
            bonuses.first().filter(|_| bonuses.iter().all(|&it| total(it) != points.value))
        {
            let whole = Dice { bonus: Some(bonus).filter(|&bonus| bonus != 0), ..dice.clone() };
            let message = format!(
                "HP is {}, should be {}: the average of {whole}",
                points.value,
                total(bonus)
            );
            block.report(&HIT_POINTS, &points.text, message);
        }
    }
}

fn dice(block: &mut BlockChecker) {
    let (sheet, per_die) = (block.sheet, bonuses_per_die(block.sheet));
    let printed =
        sheet.hit_points.iter().flat_map(|(_, dice)| dice).map(|it| (it, it.bonus.or(Some(0))));
    for (dice, bonus) in sheet.hit_dice.iter().map(|it| (it, it.bonus)).chain(printed) {
        let total = |each: i32| each.saturating_mul(dice.count);
        if let Some((bonus, &each)) = bonus.zip(per_die.first())
            && per_die.iter().all(|&each| total(each) != bonus)
        {
            let sum = format!("{} dice × CON {each:+}", dice.count);
            let message =
                format!("the bonus in {dice} is {bonus:+}, should be {:+}: {sum}", total(each));
            block.report(&HIT_DICE, &dice.text, message);
        }
        if let Some(size) = sheet.sizes.first()
            && !sheet.sizes.iter().any(|size| size.dice.contains(&dice.sides))
        {
            let message = format!(
                "hit die is d{}, should be d{} for a {} creature",
                dice.sides, size.dice[0], size.name
            );
            block.report(&DIE_SIZE, &dice.text, message);
        }
    }
}

/// The hit points that a character's classes and Constitution can give.
struct HitPointRange {
    name: String,
    at_first_level: i32,
    /// Without rolling.
    fixed: i32,
    possible: RangeInclusive<i32>,
    /// What each choice of its feats and traits adds.
    extras: Vec<i32>,
}

impl HitPointRange {
    fn of(sheet: &Sheet) -> Option<Self> {
        let (level, constitution) = (sheet.level()?, sheet.modifier(Ability::Con)?);
        let split = sheet.classes.as_ref()?.split(level)?;
        let dice: Vec<i32> =
            split.iter().flat_map(|&(class, levels)| (0..levels).map(|_| class.hit_die)).collect();
        let (&first, later) = dice.split_first()?;
        let gain = |rolled: i32| (rolled + constitution).max(1);
        let total = |roll: fn(i32) -> i32| {
            gain(first) + later.iter().map(|&die| gain(roll(die))).sum::<i32>()
        };
        let mut extras = vec![0];
        for allowance in &sheet.allowances {
            if let Effect::HitPointsPerDie(each) | Effect::HitPointsPerLevel(each) =
                allowance.effect
            {
                extras = extras.iter().flat_map(|&sum| [sum, sum + each * level]).collect();
            }
        }
        let classes: Vec<_> =
            split.iter().map(|(class, levels)| format!("{} {levels}", class.name)).collect();
        Some(Self {
            name: format!("{} with CON {constitution:+}", classes.join(" / ")),
            at_first_level: gain(first),
            fixed: total(|die| die / 2 + 1),
            possible: total(|_| 1)..=total(|die| die) + extras.iter().max()?,
            extras,
        })
    }
}

fn character(block: &mut BlockChecker) {
    let Some(build) = HitPointRange::of(block.sheet) else { return };
    let HitPointRange { name, at_first_level, fixed, possible, extras } = build;
    for (Number { value: found, text }, _) in &block.sheet.hit_points {
        if !possible.contains(found) {
            let right = format!("{} to {} ({fixed} unrolled)", possible.start(), possible.end());
            block.report(&HIT_POINTS, text, format!("HP is {found}, should be {right} for {name}"));
        } else if !extras.contains(&(found - fixed)) {
            let sum = format!("{at_first_level} at first level + {} since", fixed - at_first_level);
            let message = format!("HP is {found}; unrolled, {name} has {fixed}: {sum}");
            block.report(&ROLLED, text, message);
        }
    }
}
