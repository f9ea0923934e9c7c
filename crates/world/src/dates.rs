//! Years in invented calendars, and the span of a life or an event.

use regex::regex;

use super::category::Category;
use super::note::{Field, Kind, Note};

const BIRTH_KEYS: [&str; 3] = ["born", "birth_date", "birth_year"];
const DEATH_KEYS: [&str; 3] = ["died", "death_date", "death_year"];
const START_KEYS: [&str; 2] = ["start_date", "founding_date"];
const END_KEYS: [&str; 1] = ["end_date"];
/// When an event took place. Of a person they say something else, such as when the note was written.
const MOMENT_KEYS: [&str; 2] = ["date", "year"];

/// A side that is missing, or is no date, is open.
pub struct Period<'n> {
    pub begin: Option<Date<'n>>,
    pub end: Option<Date<'n>>,
}

pub struct Date<'n> {
    /// Negative in an era that counts backwards.
    year: i64,
    era: String,
    /// It is written like `2024-05-01`, and is of this century.
    is_present_day: bool,
    pub field: &'n Field,
}

impl<'n> Period<'n> {
    pub fn of(note: &'n Note) -> Self {
        let first = |keys: &[&str]| keys.iter().find_map(|key| note.properties.filled(key));
        let (birth, death) = (first(&BIRTH_KEYS), first(&DEATH_KEYS));
        let is_person = birth.is_some()
            || death.is_some()
            || note.category == Some(Category::Characters)
            || note.kind == Kind::Of(Category::Characters);
        let moment = first(&MOMENT_KEYS).filter(|_| !is_person);
        Self {
            begin: birth.or(first(&START_KEYS)).or(moment).and_then(Date::of),
            end: death.or(first(&END_KEYS)).or(moment).and_then(Date::of),
        }
    }

    /// This period's beginning and the other's end, if the first is certainly the later.
    pub fn begins_after<'p>(&'p self, other: &'p Self) -> Option<(&'p Date<'n>, &'p Date<'n>)> {
        let dates = self.begin.as_ref().zip(other.end.as_ref());
        dates.filter(|(begin, end)| begin.shares_calendar(end) && begin.year > end.year)
    }
}

impl<'n> Date<'n> {
    fn of(field: &'n Field) -> Option<Self> {
        let date = regex!(
            r"(?x) ^(?:year\ )? (?<year> -?[0-9]+(?:,[0-9]{3})* )
                  (?: (?<day> -[0-9]{2}-[0-9]{2} ) | \ years?\ (?<ago>ago) | \ ?(?<era>[a-z][a-z.]*) )? $"
        );
        let text = field.text.to_lowercase();
        let found = date.captures(&text)?;
        let year: i64 = found["year"].replace(',', "").parse::<i32>().ok()?.into();
        let era = found.name("era").or(found.name("ago")).map_or("", |era| era.as_str());
        let era = era.replace('.', "");
        // `BCE` and `BR` stand for "before …", and `Bronze` does not.
        let is_before = era == "before" || era.starts_with('b') && era.len() <= 3;
        let counts_backwards = era == "ago" || is_before;
        let is_present_day = found.name("day").is_some() && (2000..2100).contains(&year);
        Some(Self { year: if counts_backwards { -year } else { year }, era, is_present_day, field })
    }

    /// Templates and plugins put the day on which a note was made under `date`.
    fn shares_calendar(&self, other: &Self) -> bool {
        let may_date_the_note = |it: &Self| it.is_present_day && &*it.field.key == "date";
        if may_date_the_note(self) || may_date_the_note(other) {
            return self.is_present_day && other.is_present_day;
        }
        self.era == other.era
    }
}
