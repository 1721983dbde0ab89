//! Reads an id or a name from a cell, and says what is wrong with one that is none.

use jiff::civil::Date;
use unicode_normalization::UnicodeNormalization;

use super::fault::RowFault;
use crate::strings::{is_unprintable, join, quote};

/// An id may be an e-mail address, and none is longer than this.
pub const LONGEST_ID: usize = 254;
pub const LONGEST_NAME: usize = 200;
const ID_PUNCTUATION: &str = "-_.@/+'’";
/// An e-mail address may hold these as well (RFC 5322).
const ADDRESS_PUNCTUATION: &str = "!#$%&*=?^`{}~";
/// Excel writes a day as `2-Jan`, and a month as `Jan-20`.
const EXCEL_MONTHS: [&str; 17] = [
    "Jan", "Feb", "Mar", "Mär", "Mrz", "Apr", "May", "Mai", "Jun", "Jul", "Aug", "Sep", "Oct",
    "Okt", "Nov", "Dec", "Dez",
];

/// The id of a student who is to be imported.
pub fn id(cell: &str) -> Result<String, RowFault> {
    // An id in `="…"` or behind an apostrophe does not look like a date, and is taken as it is.
    if looks_like_a_date(cell) {
        return Err(RowFault::IdIsADate(quote(cell)));
    }
    known_id(cell)
}

/// An id that is only looked up in the gradebook. There, even one that looks like a date may be right.
pub fn known_id(cell: &str) -> Result<String, RowFault> {
    // People write `="007"` or `'007` to keep a spreadsheet from changing an id.
    let bare = match cell.strip_prefix('=') {
        Some(in_quotes) if in_quotes.starts_with('"') => unquoted(in_quotes),
        _ => unquoted(cell),
    };
    // Brightspace writes `#007` for the same reason.
    let id: String = bare.trim_start_matches(['\'', '#']).nfc().collect();
    let shown = quote(&id);
    if id.is_empty() {
        Err(RowFault::NoId)
    } else if looks_like_a_formatted_number(&id) {
        Err(RowFault::IdIsFormatted(shown))
    } else if !is_well_formed(&id) && !is_participant(&id) {
        Err(RowFault::NotAnId(shown))
    } else {
        Ok(id)
    }
}

/// Moodle's English name for an anonymous student is the one id that has a blank in it.
pub fn is_participant(id: &str) -> bool {
    let number = id.strip_prefix("Participant ");
    number.is_some_and(|number| number.parse::<u64>().is_ok())
}

fn is_well_formed(id: &str) -> bool {
    let is_address = id.contains('@');
    let is_allowed = |character: char| {
        character.is_alphanumeric()
            || ID_PUNCTUATION.contains(character)
            || (is_address && ADDRESS_PUNCTUATION.contains(character))
    };
    id.len() <= LONGEST_ID && id.starts_with(char::is_alphanumeric) && id.chars().all(is_allowed)
}

/// A spreadsheet may have made `100.001` or `1,00E+05` of an id.
fn looks_like_a_formatted_number(id: &str) -> bool {
    let is_numeric = |character: char| character.is_ascii_digit() || ".,eE+".contains(character);
    id.contains(['.', ',']) && id.chars().all(is_numeric)
}

/// Whether `text` is a date as a spreadsheet writes it, such as `2020-01-02` or `02. Jan`.
pub fn looks_like_a_date(text: &str) -> bool {
    let is_short_number = |part: &str| part.len() <= 2 && part.parse::<u8>().is_ok();
    let parts: Vec<&str> = text
        .split(['-', '.', ' '])
        .filter(|part| !part.is_empty())
        .collect();
    if let [first, second] | [first, second, _] = parts[..] {
        let is_day = is_short_number(first) && EXCEL_MONTHS.contains(&second);
        let is_month = EXCEL_MONTHS.contains(&first) && is_short_number(second);
        if is_day || is_month {
            return true;
        }
    }
    let is_plausible = |date: Date| date.year() >= 1899;
    ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y"]
        .iter()
        .any(|format| Date::strptime(format, text).is_ok_and(is_plausible))
}

/// Tidies the blanks and the Unicode form of a name.
pub fn name(text: &str) -> Result<String, RowFault> {
    let words = text
        .split([' ', '\t', '\u{a0}'])
        .filter(|word| !word.is_empty());
    let name: String = join(words, " ").nfc().collect();
    if name.contains(is_unprintable) {
        Err(RowFault::UnprintableName(quote(&name)))
    } else if name.chars().count() > LONGEST_NAME {
        Err(RowFault::LongName)
    } else {
        Ok(name)
    }
}

/// The two parts of a cell in ILIAS's exercise export: `Last, First [login]`.
pub struct NameWithLogin<'a> {
    pub name: &'a str,
    pub login: &'a str,
}

impl<'a> NameWithLogin<'a> {
    pub fn parse(cell: &'a str) -> Option<Self> {
        let (name, login) = unquoted(cell).strip_suffix(']')?.rsplit_once('[')?;
        name.contains(',').then(|| Self {
            name: name.trim(),
            login: login.trim(),
        })
    }
}

/// Takes off the quotes that stay in a cell when a blank stands between them and the separator.
pub fn unquoted(cell: &str) -> &str {
    let inner = cell
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    match inner {
        Some(inner) if !inner.contains('"') => inner.trim(),
        _ => cell,
    }
}
