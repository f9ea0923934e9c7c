//! Reporting on the numbers of one stat block, and correcting them in its own style.

use canonry_model::{Change, Finding, Findings, Fix, Location, Rule};
use canonry_syntax::Document;

use super::basics;
use crate::stats::{Number, Sheet, Text};

/// One stat block under examination.
pub struct BlockChecker<'a, 'o> {
    pub doc: &'a Document<'a>,
    pub sheet: &'a Sheet<'a>,
    pub is_structured: bool,
    pub out: &'a mut Findings<'o>,
}

impl BlockChecker<'_, '_> {
    pub fn at(&self, text: &Text) -> Location {
        Location::in_doc(self.doc, text.span())
    }

    pub fn report(&mut self, rule: &'static Rule, text: &Text, message: String) -> &mut Finding {
        self.out.report(rule, self.at(text), message)
    }

    /// Reports a number that may not be this creature's: as advice, and with no fix.
    pub fn doubt(&mut self, rule: &'static Rule, found: &Number, message: String) {
        let finding = self.report(rule, &found.text, message);
        finding.is_advice = true;
        finding.help("the block also gives another number, so this may be that of something else");
    }

    /// Reports `found`, with a fix that writes `right` in its style. Code is never rewritten.
    pub fn correct(
        &mut self,
        rule: &'static Rule,
        what: &str,
        found: &Number,
        right: Option<i32>,
        message: String,
    ) {
        let at = self.at(&found.text);
        let can_edit =
            self.doc.source(at.span) == &*found.text && !self.doc.is_code(at.span.start());
        let fix = right.filter(|_| can_edit && rule.fix.is_some()).map(|right| {
            let groups_by_default =
                rule == &basics::XP && !found.text.is_data() && found.value < 1000;
            let written = in_style_of(found, right, groups_by_default);
            let description = format!("correct {what} ({} → {written})", &*found.text);
            Fix::review(description, [Change::Edit(at.clone(), written)])
        });
        self.out.report(rule, at, message).fixes.extend(fix);
    }
}

/// Whether the wrong number `stated` may be the right one of something else, such as a wand. `all`
/// are the block's statements of that value, each with whether it is right.
pub fn is_second_value<'n>(stated: &Number, all: impl Iterator<Item = (&'n Number, bool)>) -> bool {
    let mut all = all.enumerate();
    all.any(|(index, (number, is_right))| is_right || index == 0 && number.value != stated.value)
}

fn in_style_of(old: &Number, value: i32, groups_by_default: bool) -> String {
    let old_sign = old.text.chars().next().filter(|_| old.has_sign());
    let sign = match old_sign {
        Some(minus) if value < 0 && minus != '+' => Some(minus),
        _ if value < 0 => Some('-'),
        _ => old_sign.map(|_| '+'),
    };
    let separator = old.text.chars().skip(1).find(|c| !c.is_ascii_digit());
    let digits = grouped(value.abs(), separator.or(groups_by_default.then_some(',')));
    sign.into_iter().chain(digits.chars()).collect()
}

pub fn grouped(value: i32, separator: Option<char>) -> String {
    match separator.filter(|_| value >= 1000) {
        Some(mark) => format!("{}{mark}{:03}", grouped(value / 1000, separator), value % 1000),
        None => value.to_string(),
    }
}

/// "+3", "+3 or +4": each value once, in the order given.
pub fn alternatives(values: impl IntoIterator<Item = String>) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for value in values {
        if !distinct.contains(&value) {
            distinct.push(value);
        }
    }
    distinct.join(" or ")
}
