//! Saves, skills and class features: what proficiency and levels can account for.

use canonry_model::Rule;
use regex::regex;

use super::base::{ADVICE, cleric, monster};
use super::checker::{BlockChecker, alternatives};
use crate::stats::tables::{Ability, CLASSES, Class, Effect, LENT_BY_SUBCLASSES};
use crate::stats::{Mode, Sheet, Text};

pub static SAVE: Rule = Rule {
    name: "stat-save",
    summary: "A saving throw that is neither the modifier nor that plus proficiency",
    why: "Unless an item or a blessing explains it, it was left behind when a score changed.",
    bad: &[monster!("**Saving Throws** Con +5")],
    good: &[monster!("**Saving Throws** Con +4")],
    ..ADVICE
};

pub static SKILL: Rule = Rule {
    name: "stat-skill",
    summary: "A skill bonus that no degree of proficiency gives",
    why: "A skill adds none, half, all or twice the proficiency bonus to its ability's modifier.",
    bad: &[monster!("**Skills** Athletics +6")],
    good: &[monster!("**Skills** Athletics +7")],
    ..ADVICE
};

pub static PASSIVE_PERCEPTION: Rule = Rule {
    name: "stat-passive-perception",
    summary: "A passive Perception that is not 10 plus the Perception bonus",
    why: "It decides who is surprised, without a roll that might show the slip. Five more, for \
          advantage or keen senses, is allowed.",
    bad: &[monster!("**Senses** passive Perception 13")],
    good: &[monster!("**Senses** passive Perception 11")],
    ..ADVICE
};

pub static CLASS_FEATURE: Rule = Rule {
    name: "stat-class-feature",
    summary: "A class feature from a higher level, or from another class",
    why: "It may be a gift of the story, or a leftover from the character that was copied.",
    bad: &[cleric!("## Class Features\n- Divine Intervention")],
    good: &[cleric!("## Class Features\n- Channel Divinity")],
    ..ADVICE
};

pub(super) fn check(block: &mut BlockChecker) {
    let sheet = block.sheet;
    let in_table = sheet.scores.iter().filter_map(|it| Some((it.ability, it.save.as_ref()?)));
    let listed = sheet.saves.iter().map(|(ability, stated)| (*ability, stated));
    for (ability, stated) in in_table.chain(listed) {
        if let Some(fault) = save_fault(sheet, ability, stated.value) {
            block.report(&SAVE, &stated.text, fault);
        }
    }
    for (name, ability, stated) in &sheet.skills {
        if let Some(fault) = skill_fault(sheet, name, *ability, stated.value) {
            block.report(&SKILL, &stated.text, fault);
        }
    }
    passive_perception(block);
    for (name, fault) in sheet.features.iter().filter_map(|text| feature_fault(sheet, text)) {
        block.report(&CLASS_FEATURE, &name, fault);
    }
}

fn save_fault(sheet: &Sheet, ability: Ability, found: i32) -> Option<String> {
    let (modifier, proficiency) = (sheet.modifier(ability)?, sheet.proficiency_bonuses());
    let bonus = *proficiency.first()?;
    let has_aura = sheet.allows(Effect::CharismaToSaves);
    let aura = if has_aura { sheet.modifier(Ability::Cha)?.max(1) } else { 0 };
    let fits =
        proficiency.iter().chain([&0]).any(|it| [0, aura].contains(&(found - modifier - it)));
    (!fits).then(|| {
        let right = format!("{modifier:+}, or {:+} with proficiency {bonus}", modifier + bonus);
        format!("{} save is {found:+}, should be {right}", ability.short())
    })
}

fn skill_fault(sheet: &Sheet, name: &str, ability: Ability, found: i32) -> Option<String> {
    let (modifier, proficiency) = (sheet.modifier(ability)?, sheet.proficiency_bonuses());
    let bonus = *proficiency.first()?;
    let fits = proficiency.iter().any(|&it| [0, it / 2, it, it * 2].contains(&(found - modifier)));
    (!fits).then(|| {
        let (trained, expert) = (modifier + bonus, modifier + 2 * bonus);
        let sum = format!("{} {modifier} + proficiency {bonus}", ability.short());
        format!("{name} is {found:+}, should be {trained:+}: {sum} (or {expert:+} with expertise)")
    })
}

fn passive_perception(block: &mut BlockChecker) {
    let Some((bonuses, sum)) = perception_bonuses(block.sheet) else { return };
    for stated in &block.sheet.passive_perception {
        let found = stated.value;
        if !bonuses.iter().any(|bonus| [10, 15].contains(&(found - bonus))) {
            let right = alternatives(bonuses.iter().map(|bonus| (10 + bonus).to_string()));
            let message = format!("passive Perception is {found}, should be {right}: 10 + {sum}");
            block.report(&PASSIVE_PERCEPTION, &stated.text, message);
        }
    }
}

/// What the Perception bonus may be, and where that comes from. A monster's block lists every
/// skill that it is trained in; a character's often does not.
fn perception_bonuses(sheet: &Sheet) -> Option<(Vec<i32>, String)> {
    if let Some((.., printed)) = sheet.skills.iter().find(|(name, ..)| *name == "Perception") {
        return Some((vec![printed.value], format!("Perception {}", printed.value)));
    }
    let wisdom = sheet.modifier(Ability::Wis)?;
    if sheet.mode == Mode::Unknown || has_unread_perception(sheet) {
        return None;
    }
    if !sheet.has_level() {
        return Some((vec![wisdom], format!("WIS {wisdom}")));
    }
    let training = sheet.proficiency_bonuses().into_iter().flat_map(|it| [0, it, 2 * it]);
    let bonuses: Vec<i32> = training.map(|bonus| wisdom + bonus).collect();
    (!bonuses.is_empty()).then(|| (bonuses, format!("WIS {wisdom} + any proficiency")))
}

/// Whether the block gives a Perception bonus in a layout or language that was not understood.
fn has_unread_perception(sheet: &Sheet) -> bool {
    let bonus = regex!(r"(?i)percep\pL*[^\pL0-9]{0,16}(?:desc[^\pL0-9]{0,4})?[0-9]");
    bonus.find_iter(sheet.source).nth(sheet.passive_perception.len()).is_some()
}

/// The name of the feature that `text` opens with, and why the character cannot have it.
fn feature_fault(sheet: &Sheet, text: &Text) -> Option<(Text, String)> {
    let (classes, total) = (sheet.classes.as_ref()?, sheet.level()?);
    let (owner, name, written) = opening_feature(text)?;
    let lent = LENT_BY_SUBCLASSES.iter().filter(|(feature, _)| *feature == name);
    let mut takers = lent.flat_map(|(_, takers)| *takers);
    if takers.any(|taker| classes.iter().any(|class| class.name == *taker)) {
        return None;
    }
    let split =
        classes.split(total).unwrap_or_else(|| classes.iter().map(|it| (it, total)).collect());
    let comes_at = |class: &Class| class.features.iter().find(|it| it.0 == name).map(|it| it.1);
    let own: Vec<_> =
        split.iter().filter_map(|&(it, has)| Some((it.name, comes_at(it)?, has))).collect();
    let fault = match own.first() {
        _ if own.iter().any(|(_, needs, has)| has >= needs) => return None,
        Some((class, needs, has)) => {
            format!("{name} comes at {class} level {needs}, and this is level {has}")
        }
        None => format!("{name} is a feature of another class, such as the {}", owner.name),
    };
    Some((written, fault))
}

/// The feature that opens `text`: a class that has it, its name, and that name as it is written.
fn opening_feature(text: &Text) -> Option<(&'static Class, &'static str, Text)> {
    let mut known =
        CLASSES.iter().flat_map(|class| class.features.iter().map(move |it| (class, it.0)));
    known.find_map(|(class, name)| {
        let (start, rest) = text.split_at_checked(name.len())?;
        let opens = start.eq_ignore_ascii_case(name) && !rest.starts_with(char::is_alphanumeric);
        opens.then(|| (class, name, text.part(start)))
    })
}
