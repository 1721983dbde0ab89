//! The coin game: take one to three coins, and whoever takes the last one wins.

mod drawing;
mod duel;
mod pile;
mod rules;
mod solo;
mod tables;
pub mod text;

pub use rules::{MOST_PER_MOVE, best_move, winning_move};
pub use solo::Side;
pub use tables::Tables;

use super::{Game, Shared};
use crate::dialogue::{Key, Keys, Refusal, Report, Started, Text};
use crate::tasks::Task;
use rules::MOST_COINS;
use tables::Waiting;

const COUNT: Key = &["anzahl", "count", "coins"];
const FIRST: Key = &["beginn", "first", "start", "begin"];
const TABLE: Key = &["tisch", "table"];
const SOUND: Key = &["ton", "sound"];

pub const GAME: Game = Game {
    names: &["muenzen", "coins", "muenzspiel", "coin game"],
    summary: text::summary,
    rules,
    subjects: Vec::new,
    keys: &[COUNT, FIRST, TABLE, SOUND],
    is_listed: |_| true,
    start,
};

pub const TABLES: Game = Game {
    names: &["tische", "tables"],
    summary: text::tables_summary,
    rules: |_| text::tables_rules(),
    subjects: Vec::new,
    keys: &[],
    is_listed: Shared::is_daemon,
    start: list_tables,
};

fn rules(shared: &Shared) -> Text {
    let mut lines = vec![text::rules()];
    if shared.spoilers.are_shown(Task::CoinsProgram) {
        lines.push(text::help_on_the_tip());
    }
    lines.push(text::options());
    Text::join(lines, "\n")
}

fn start(keys: &Keys, shared: &Shared) -> Started {
    let coins = keys.number(COUNT, 1..=MOST_COINS)?;
    let first = keys.choice(FIRST, solo::Side::WORDS)?;
    let extras = pile::Extras {
        sound: keys.flag(SOUND)?.unwrap_or(false),
        spoilers: shared.spoilers.clone(),
    };
    match keys.parse(TABLE, tables::Name::parse)? {
        None => Ok(Box::new(solo::Setup {
            coins,
            first,
            extras,
        })),
        Some(_) if first.is_some() => Err(Refusal::invalid(text::opener_begins())),
        Some(name) => Ok(Box::new(duel::Arrival {
            tables: in_daemon(shared)?.clone(),
            name,
            coins,
            extras,
        })),
    }
}

/// `tische`: the tables that wait for an opponent.
fn list_tables(_: &Keys, shared: &Shared) -> Started {
    const SCREENFUL: usize = 20;
    let Waiting {
        first: shown,
        count,
    } = in_daemon(shared)?.waiting(SCREENFUL);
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

fn in_daemon(shared: &Shared) -> Result<&Tables, Refusal> {
    shared
        .tables
        .as_ref()
        .ok_or_else(|| Refusal::Unavailable(text::tables_need_the_daemon()))
}
