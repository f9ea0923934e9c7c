//! Attacks, damage and spellcasting against their formulas.

use canonry_model::Rule;

use super::base::{ADVICE, STAT, cleric, monster};
use super::checker::{BlockChecker, alternatives, is_second_value};
use crate::stats::tables::{self, Ability, Effect};
use crate::stats::{Attack, Number, Sheet, Slots, SpellNumber, Text};

pub static DAMAGE_AVERAGE: Rule = Rule {
    name: "stat-damage-average",
    summary: "Damage that is not the average of its dice",
    why: "The monster then hits harder or softer depending on whether you roll.",
    fix: Some("Review: writes the average, rounded down."),
    bad: &[monster!("The wave deals 12 (2d8 + 4) cold damage.")],
    good: &[monster!("The wave deals 13 (2d8 + 4) cold damage.")],
    ..STAT
};

pub static ATTACK_BONUS: Rule = Rule {
    name: "stat-attack-bonus",
    summary: "An attack bonus that is not proficiency plus an ability modifier",
    why: "A magic weapon or a fighting style is allowed for, if the note names it.",
    fix: Some("Review: writes the formula's value, where the damage shows which ability is used."),
    bad: &[cleric!("**Mace.** *Melee Weapon Attack:* +6 to hit. *Hit:* 6 (1d6 + 3) damage.")],
    good: &[cleric!("**Mace +1.** *Melee Weapon Attack:* +6 to hit. *Hit:* 7 (1d6 + 4) damage.")],
    ..STAT
};

pub static SPELL_DC: Rule = Rule {
    name: "stat-spell-dc",
    summary: "A spell save DC or spell attack bonus that is off its formula",
    why: "The bonus is proficiency plus the casting modifier, and the DC is 8 more. An item's bonus \
          is allowed for, if the note states it.",
    fix: Some("Review: writes the formula's value, where the casting ability is certain."),
    bad: &[cleric!("**Spell Save DC:** 14")],
    good: &[cleric!("**Spell Save DC:** 13")],
    ..STAT
};

pub static SPELL_SLOTS: Rule = Rule {
    name: "stat-spell-slots",
    summary: "Spell slots that are not those of the caster's level",
    why: "They are easily left behind when a character gains a level.",
    bad: &[cleric!("**Slots:** 4/3")],
    good: &[cleric!("**Slots:** 4/2")],
    ..STAT
};

pub static OFF_FORMULA: Rule = Rule {
    name: "stat-off-formula",
    summary: "A monster's attack, DC or slots that depart from the formula",
    why: "Published monsters do so on purpose, and a free vault is often full of them.",
    bad: &[monster!("*Melee Weapon Attack:* +3 to hit. *Hit:* 6 (1d6 + 3) damage.")],
    good: &[monster!("*Melee Weapon Attack:* +5 to hit. *Hit:* 6 (1d6 + 3) damage.")],
    ..ADVICE
};

/// A number that no reading of its formula gives.
struct Mismatch<'s> {
    rule: &'static Rule,
    what: &'static str,
    stated: &'s Number,
    /// The formula's value, if there is just one.
    right: Option<i32>,
    message: String,
}

pub(super) fn check(block: &mut BlockChecker) {
    let sheet = block.sheet;
    for (stated, dice) in &sheet.damage {
        let average = dice.average() + dice.bonus.unwrap_or(0);
        if stated.value != average.max(0) && stated.value != average.max(1) {
            let right = average.max(1);
            let message =
                format!("{} should be {right}: the average of {dice}, rounded down", stated.value);
            block.correct(&DAMAGE_AVERAGE, "an average", stated, Some(right), message);
        }
    }
    for attack in &sheet.attacks {
        if let Some(Mismatch { rule, what, stated, right, message }) = attack_fault(sheet, attack) {
            block.correct(rule_for(block, rule), what, stated, right, message);
        }
    }
    spells(block);
    slots(block);
}

fn spells(block: &mut BlockChecker) {
    let sheet = block.sheet;
    let faults: Vec<_> = sheet.spell_numbers.iter().map(|it| spell_fault(sheet, it)).collect();
    let are_right: Vec<bool> = faults.iter().map(Option::is_none).collect();
    for (spell, fault) in sheet.spell_numbers.iter().zip(faults) {
        let Some(Mismatch { rule, what, stated, right, message }) = fault else { continue };
        let alike =
            sheet.spell_numbers.iter().zip(&are_right).filter(|(it, _)| it.is_dc == spell.is_dc);
        let all = alike.map(|(it, &is_right)| (&it.number, is_right));
        // A passage that names the casting ability is the creature's own.
        if spell.ability.is_none() && is_second_value(stated, all) {
            block.doubt(rule_for(block, rule), stated, message);
        } else {
            block.correct(rule_for(block, rule), what, stated, right, message);
        }
    }
}

fn rule_for(block: &BlockChecker, own: &'static Rule) -> &'static Rule {
    if block.is_structured || block.sheet.has_level() { own } else { &OFF_FORMULA }
}

fn class_casting(sheet: &Sheet) -> Vec<Ability> {
    sheet.classes.iter().flat_map(|classes| classes.casting_abilities()).collect()
}

/// The modifiers of `abilities`, highest first; `None` unless the block has all of them.
fn modifiers(sheet: &Sheet, abilities: &[Ability]) -> Option<Vec<(Ability, i32)>> {
    let mut known: Vec<_> =
        abilities.iter().map(|&it| Some((it, sheet.modifier(it)?))).collect::<Option<_>>()?;
    known.sort_by_key(|&(_, modifier)| -modifier);
    Some(known)
}

/// What a fighting style and a magic weapon may add to an attack.
fn attack_extras(sheet: &Sheet, attack: &Attack) -> Vec<i32> {
    let styles = sheet.allowances.iter().filter_map(|allowance| match allowance.effect {
        Effect::Attack(extra) => Some(extra),
        _ => None,
    });
    let magic = || [0].iter().chain(&attack.enchantments);
    [0].into_iter().chain(styles).flat_map(|style| magic().map(move |it| it + style)).collect()
}

fn attack_fault<'s>(sheet: &Sheet, attack: &'s Attack) -> Option<Mismatch<'s>> {
    let (stated, found) = (&attack.bonus, attack.bonus.value);
    let with_weapons = [vec![Ability::Str, Ability::Dex], class_casting(sheet)].concat();
    let eligible = modifiers(sheet, if attack.is_weapon { &with_weapons } else { &Ability::ALL })?;
    let certain = eligible.iter().find(|&&(_, it)| it != 0 && attack.damage_bonus == Some(it));
    let mut bases: Vec<i32> = attack.damage_bonus.into_iter().collect();
    bases.extend(eligible.iter().filter(|_| certain.is_none()).map(|&(_, modifier)| modifier));
    let (extras, proficiency) = (attack_extras(sheet, attack), sheet.proficiency_bonuses());
    let fits = |bonus| bases.iter().any(|base| extras.contains(&(found - bonus - base)));
    if proficiency.is_empty() || proficiency.iter().copied().any(fits) {
        return None;
    }
    let &(ability, modifier) = certain.or(eligible.first())?;
    let sum = |bonus: &i32| {
        format!("{:+}: proficiency {bonus} + {} {modifier}", bonus + modifier, ability.short())
    };
    let hedge = if certain.is_some() { "" } else { ", if it uses its best ability" };
    let message = format!(
        "attack bonus is {found:+}, should be {}{hedge}",
        alternatives(proficiency.iter().map(sum))
    );
    let is_sure = certain.is_some() && proficiency.len() == 1 && extras.len() == 1;
    let right = is_sure.then(|| proficiency[0] + modifier);
    Some(Mismatch { rule: &ATTACK_BONUS, what: "an attack bonus", stated, right, message })
}

fn spell_fault<'s>(sheet: &Sheet, stated: &'s SpellNumber) -> Option<Mismatch<'s>> {
    let found = stated.number.value;
    let by_certainty = [
        stated.ability.into_iter().collect(),
        sheet.casting_abilities.clone(),
        class_casting(sheet),
        Ability::MENTAL.to_vec(),
    ];
    let eligible = modifiers(sheet, by_certainty.iter().find(|abilities| !abilities.is_empty())?)?;
    let (base, proficiency) = (if stated.is_dc { 8 } else { 0 }, sheet.proficiency_bonuses());
    let is_explained = |rest: i32| rest == 0 || sheet.spell_item_bonuses.contains(&rest);
    let fits =
        |bonus| eligible.iter().any(|(_, modifier)| is_explained(found - base - bonus - modifier));
    if proficiency.is_empty() || proficiency.iter().copied().any(fits) {
        return None;
    }
    let &(ability, modifier) = eligible.first()?;
    let (what, eight) =
        if stated.is_dc { ("spell save DC", "8 + ") } else { ("spell attack bonus", "") };
    let shown = |value: i32| if stated.is_dc { value.to_string() } else { format!("{value:+}") };
    let sum = |bonus: &i32| {
        format!(
            "{}: {eight}proficiency {bonus} + {} {modifier}",
            shown(base + bonus + modifier),
            ability.short()
        )
    };
    let message = format!(
        "{what} is {}, should be {}",
        shown(found),
        alternatives(proficiency.iter().map(sum))
    );
    let is_sure = eligible.len() == 1 && proficiency.len() == 1;
    let right = is_sure.then(|| base + proficiency[0] + modifier);
    Some(Mismatch { rule: &SPELL_DC, what, stated: &stated.number, right, message })
}

/// The rows of the slot table that the block may be using.
fn caster_levels(sheet: &Sheet) -> Vec<i32> {
    let of_classes = || sheet.classes.as_ref()?.caster_level(sheet.level()?).filter(|&it| it > 0);
    if sheet.allows(Effect::OwnSlots) {
        Vec::new()
    } else if sheet.has_level() {
        of_classes().into_iter().collect()
    } else {
        sheet.caster_levels.iter().copied().take(4).collect()
    }
}

fn slots(block: &mut BlockChecker) {
    let levels = caster_levels(block.sheet);
    let rows: Vec<&[i32]> = levels.iter().filter_map(|&level| tables::slots_at(level)).collect();
    let Some(caster) = levels.first() else { return };
    for (text, fault) in block.sheet.slots.iter().filter_map(|it| slots_fault(it, &rows)) {
        block.report(
            rule_for(block, &SPELL_SLOTS),
            text,
            format!("{fault} at caster level {caster}"),
        );
    }
}

/// `rows` are those of the slot table that may apply, the usual one first.
fn slots_fault<'s>(stated: &'s Slots, rows: &[&[i32]]) -> Option<(&'s Text, String)> {
    let of_level = |row: &[i32], level: usize| row.get(level - 1).copied().unwrap_or(0);
    let usual = rows.first()?;
    match stated {
        Slots::OfLevel(level, Number { value, text }) => {
            let (fits, right) =
                (rows.iter().any(|row| of_level(row, *level) == *value), of_level(usual, *level));
            (!fits).then(|| (text, format!("level {level} slots are {value}, should be {right}")))
        }
        Slots::All(counts, text) => {
            let fits =
                rows.iter().any(|row| (1..=9).all(|it| of_level(row, it) == of_level(counts, it)));
            let right: Vec<String> = usual.iter().map(i32::to_string).collect();
            (!fits).then(|| (text, format!("slots are {}, should be {}", &**text, right.join("/"))))
        }
    }
}
