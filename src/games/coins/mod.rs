//! The coin game: take one to three coins, and whoever takes the last one wins.

mod drawing;
mod pile;
mod rules;
mod seat;
mod solo;
mod tables;
pub mod text;

pub use tables::Tables;

use crate::dialogue::{Key, Keys, Refusal, Report, Started, Text};
use rules::MOST_COINS;

const COUNT: Key = &["anzahl", "count", "coins"];
const FIRST: Key = &["beginn", "first", "start", "begin"];
const TABLE: Key = &["tisch", "table"];
const SOUND: Key = &["ton", "sound"];
pub const KEYS: &[Key] = &[COUNT, FIRST, TABLE, SOUND];

pub fn start(keys: &Keys, tables: Option<&Tables>) -> Started {
    let coins = keys.number(COUNT, 1..=MOST_COINS)?;
    let first = keys.choice(FIRST, solo::Side::WORDS)?;
    let sound = keys.flag(SOUND)?.unwrap_or(false);
    match keys.parse(TABLE, tables::Name::parse)? {
        None => Ok(Box::new(solo::Setup {
            coins,
            first,
            sound,
        })),
        Some(_) if first.is_some() => Err(Refusal::invalid(text::opener_begins())),
        Some(name) => Ok(Box::new(seat::Arrival {
            tables: in_daemon(tables)?.clone(),
            name,
            coins,
            sound,
        })),
    }
}

/// `tische`: the tables that wait for an opponent.
pub fn start_listing(tables: Option<&Tables>) -> Started {
    const SCREENFUL: usize = 20;
    let (shown, count) = in_daemon(tables)?.waiting(SCREENFUL);
    let mut lines = vec![if count == 0 {
        text::no_tables()
    } else {
        text::tables()
    }];
    lines.extend(
        shown
            .iter()
            .map(|(name, coins)| text::table_row(name, text::coins(*coins))),
    );
    if count > SCREENFUL {
        lines.push(text::more_tables(count - SCREENFUL));
    }
    Ok(Box::new(Report(Text::join(lines, "\n"))))
}

fn in_daemon(tables: Option<&Tables>) -> Result<&Tables, Refusal> {
    tables.ok_or_else(|| Refusal(text::tables_need_the_daemon()))
}
