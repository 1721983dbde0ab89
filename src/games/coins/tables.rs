//! Where two players find each other. After that they share nothing but a
//! channel in each direction, whose closing says that the other has left.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use parking_lot::Mutex;
use tokio::sync::mpsc;

use super::text;
use crate::dialogue::{Refusal, Text};

const LONGEST_NAME: usize = 20;
const MOST_TABLES: usize = 1000;

/// A table's name. Names are compared in folded spelling, so that `Tür` and `tuer` are one table.
#[derive(Clone, Debug)]
pub struct Name {
    pub typed: String,
    folded: String,
}

impl Name {
    pub fn parse(typed: &str) -> Result<Self, Text> {
        let folded = crate::strings::fold(typed);
        let plain = folded
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        if !plain || !(1..=LONGEST_NAME).contains(&typed.chars().count()) {
            return Err(text::table_names(LONGEST_NAME));
        }
        Ok(Self {
            typed: typed.to_owned(),
            folded,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    Joined,
    Took(u32),
}

/// Both channels as seen from one side.
struct Ends {
    outgoing: mpsc::UnboundedSender<Message>,
    incoming: mpsc::UnboundedReceiver<Message>,
}

struct CoinTable {
    name: String,
    coins: u32,
    /// The second player's ends wait here until that player comes.
    vacancy: Option<Ends>,
    /// No number is used twice, so this tells the table from a later one of the same name.
    number: u64,
}

#[derive(Clone, Default)]
pub struct Tables {
    by_name: Arc<Mutex<BTreeMap<String, CoinTable>>>,
    next_number: Arc<AtomicU64>,
}

/// The tables that wait for a second player.
pub struct Waiting {
    /// The first few of them, each with its name and its coins.
    pub first: Vec<(String, u32)>,
    pub count: usize,
}

impl Tables {
    pub fn open(&self, name: &Name, coins: u32) -> Result<Chair, Refusal> {
        let mut tables = self.by_name.lock();
        if tables.contains_key(&name.folded) {
            return Err(Refusal::invalid(text::name_taken(&name.typed)));
        }
        if tables.len() == MOST_TABLES {
            return Err(Refusal::Unavailable(text::too_many_tables(MOST_TABLES)));
        }
        // Players take turns, so at most one message is under way, and the channels need no bound.
        let (to_guest, from_opener) = mpsc::unbounded_channel();
        let (to_opener, from_guest) = mpsc::unbounded_channel();
        let table = CoinTable {
            name: name.typed.clone(),
            coins,
            vacancy: Some(Ends {
                outgoing: to_opener,
                incoming: from_opener,
            }),
            number: self.next_number.fetch_add(1, Relaxed),
        };
        let openers_ends = Ends {
            outgoing: to_guest,
            incoming: from_guest,
        };
        let chair = self.chair(name, &table, openers_ends);
        tables.insert(name.folded.clone(), table);
        Ok(chair)
    }

    /// The second chair at a table, and the number of its coins.
    pub fn join(&self, name: &Name) -> Result<(Chair, u32), Refusal> {
        let mut tables = self.by_name.lock();
        let unknown = || Refusal::invalid(text::unknown_table(&name.typed));
        let table = tables.get_mut(&name.folded).ok_or_else(unknown)?;
        let full = || Refusal::invalid(text::table_full(&name.typed));
        let ends = table.vacancy.take().ok_or_else(full)?;
        let chair = self.chair(name, table, ends);
        chair.send(Message::Joined);
        Ok((chair, table.coins))
    }

    pub fn waiting(&self, most: usize) -> Waiting {
        let tables = self.by_name.lock();
        let waiting = || tables.values().filter(|table| table.vacancy.is_some());
        let shown = waiting()
            .take(most)
            .map(|table| (table.name.clone(), table.coins));
        Waiting {
            first: shown.collect(),
            count: waiting().count(),
        }
    }

    fn chair(&self, name: &Name, table: &CoinTable, ends: Ends) -> Chair {
        Chair {
            ends,
            tables: self.clone(),
            key: name.folded.clone(),
            table_number: table.number,
        }
    }
}

/// One player's chair. The table goes with the first player who leaves.
pub struct Chair {
    ends: Ends,
    tables: Tables,
    key: String,
    table_number: u64,
}

impl Chair {
    pub fn send(&self, message: Message) {
        // This fails only if the opponent has left, which the next poll reports.
        let _ = self.ends.outgoing.send(message);
    }

    /// The opponent's next message; `None` once they have left.
    pub fn poll(&mut self, waker: &Waker) -> Poll<Option<Message>> {
        self.ends
            .incoming
            .poll_recv(&mut Context::from_waker(waker))
    }
}

impl Drop for Chair {
    fn drop(&mut self) {
        let mut tables = self.tables.by_name.lock();
        let is_ours = |table: &CoinTable| table.number == self.table_number;
        if tables.get(&self.key).is_some_and(is_ours) {
            tables.remove(&self.key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(typed: &str) -> Name {
        Name::parse(typed).unwrap()
    }

    #[test]
    fn a_late_leaver_does_not_take_a_new_table_of_the_same_name_along() {
        let tables = Tables::default();
        let opener = tables.open(&name("Tür"), 5).unwrap();
        let (guest, _) = tables.join(&name("tuer")).unwrap();
        drop(opener);
        let _next = tables.open(&name("tuer"), 7).unwrap();
        drop(guest);
        assert_eq!(tables.waiting(9).first, [("tuer".to_owned(), 7)]);
    }

    #[test]
    fn the_number_of_tables_is_bounded() {
        let tables = Tables::default();
        let open = |number: usize| tables.open(&name(&number.to_string()), 5);
        let chairs: Vec<_> = (0..=MOST_TABLES).map(open).collect();
        assert_eq!(chairs.iter().position(Result::is_err), Some(MOST_TABLES));
        drop(chairs);
        assert!(tables.by_name.lock().is_empty());
    }
}
