//! Years in invented calendars, and the span of a life or an event.

use regex::regex;

use super::note::{Field, Properties};

const BEGIN_KEYS: [&str; 7] =
    ["born", "birth_date", "birth_year", "start_date", "founding_date", "date", "year"];
const END_KEYS: [&str; 6] = ["died", "death_date", "death_year", "end_date", "date", "year"];

/// A side that is missing, or is no date, is open.
pub struct Period<'n> {
    pub begin: Option<Date<'n>>,
    pub end: Option<Date<'n>>,
}

pub struct Date<'n> {
    /// Negative in an era that counts backwards.
    year: i64,
    era: String,
    pub field: &'n Field,
}

impl<'n> Period<'n> {
    pub fn of(properties: &'n Properties) -> Self {
        let first = |keys: &[&str]| Date::of(keys.iter().find_map(|key| properties.filled(key))?);
        Self { begin: first(&BEGIN_KEYS), end: first(&END_KEYS) }
    }

    /// This period's beginning and the other's end, if the first is certainly the later.
    pub fn begins_after<'p>(&'p self, other: &'p Self) -> Option<(&'p Date<'n>, &'p Date<'n>)> {
        let dates = self.begin.as_ref().zip(other.end.as_ref());
        dates.filter(|(begin, end)| begin.era == end.era && begin.year > end.year)
    }
}

impl<'n> Date<'n> {
    fn of(field: &'n Field) -> Option<Self> {
        let date = regex!(
            r"(?x) ^(?:year\ )? (?<year> -?[0-9]+(?:,[0-9]{3})* )
                  (?: -[0-9]{2}-[0-9]{2} | \ years?\ (?<ago>ago) | \ ?(?<era>[a-z][a-z.]*) )? $"
        );
        let text = field.text.to_lowercase();
        let found = date.captures(&text)?;
        let year: i64 = found["year"].replace(',', "").parse::<i32>().ok()?.into();
        let era = found.name("era").or(found.name("ago")).map_or("", |era| era.as_str());
        let era = era.replace('.', "");
        // `BCE` and `BR` stand for "before …", and `Bronze` does not.
        let is_before = era == "before" || era.starts_with('b') && era.len() <= 3;
        let counts_backwards = era == "ago" || is_before;
        Some(Self { year: if counts_backwards { -year } else { year }, era, field })
    }
}
