//! What a tally still demands of a code's suffix, once its prefix is known.
//!
//! A [`Tally`] demands that a code has exactly so many of some [`Feature`]s, such as
//! "A at place 1". Each peg of the prefix settles some features, and leaves a smaller tally. These
//! smaller tallies are the states of a finite automaton that reads the prefix. For
//! "exactly one peg of AB matches", with the remaining place counted as place 1 again:
//!
//! ```text
//!                            -- A -->   none of {B at place 1}
//! one of {A at 1, B at 2}
//!                            -- B -->   one of {B at place 1}
//! ```
//!
//! Millions of prefixes lead through the same few states. So each transition is worked
//! out when it is first needed, and after that a peg costs one look into a table.

use rustc_hash::FxHashMap;

use super::super::rules::{Board, Feature, MOST_COLOURS, Tally};
use super::features::{Presence, presence, presence_after};

/// Sixteen bits are enough, because `masks` clears the states long before they run out.
pub type StateId = u16;

#[derive(Clone, Copy)]
pub enum Demand {
    /// Every code that begins like this meets the tally.
    Met,
    /// No code that begins like this meets the tally.
    Missed,
    /// The rest of the code must meet this state's tally.
    Open(StateId),
}

struct DemandState {
    tally: Tally,
    /// The board of the pegs that have not been read yet.
    board: Board,
    /// For each next peg, where it leads, if that is known.
    transitions: [Option<Demand>; MOST_COLOURS as usize],
}

pub struct Demands<'a> {
    board: Board,
    tallies: &'a [Tally],
    /// For each of the `tallies`, what it demands before the first peg, if that is known.
    starts: Vec<Option<Demand>>,
    states: Vec<DemandState>,
    /// Finds a state by its number of unread places and its tally.
    ids: FxHashMap<(u8, Tally), StateId>,
}

impl<'a> Demands<'a> {
    /// A state takes about 150 bytes, and two copies of a tally of up to 100. This bound
    /// doubles that for the spare room of vectors and hash maps.
    pub const BYTES_PER_STATE: u64 = 768;

    pub fn new(board: Board, tallies: &'a [Tally]) -> Self {
        Self {
            board,
            tallies,
            starts: vec![None; tallies.len()],
            states: Vec::new(),
            ids: FxHashMap::default(),
        }
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// Forgets all states, so that every [`StateId`] so far loses its meaning.
    pub fn clear(&mut self) {
        self.starts.fill(None);
        self.states.clear();
        self.ids.clear();
    }

    pub fn tally(&self, state: StateId) -> &Tally {
        &self.states[usize::from(state)].tally
    }

    /// What the tally at `index` demands after a prefix, which is given as by [`Board::picks_at`].
    pub fn after(&mut self, index: usize, prefix: &[u8]) -> Demand {
        let mut demand = self.starts[index].unwrap_or_else(|| self.add_start(index));
        for &pick in prefix {
            let Demand::Open(state) = demand else {
                break;
            };
            let known = self.states[usize::from(state)].transitions[usize::from(pick)];
            demand = known.unwrap_or_else(|| self.add_transition(state, pick));
        }
        demand
    }

    fn add_start(&mut self, index: usize) -> Demand {
        let board = self.board;
        let rest = reduce(&self.tallies[index], |feature| presence(feature, board));
        let demand = self.demand_for(rest, board);
        self.starts[index] = Some(demand);
        demand
    }

    fn add_transition(&mut self, state: StateId, pick: u8) -> Demand {
        let DemandState { tally, board, .. } = &self.states[usize::from(state)];
        let rest = reduce(tally, |feature| presence_after(pick, feature, *board));
        let demand = self.demand_for(rest, board.after(1));
        self.states[usize::from(state)].transitions[usize::from(pick)] = Some(demand);
        demand
    }

    /// Finds the state for a reduced `tally`, and adds it if it is new.
    fn demand_for(&mut self, tally: Option<Tally>, board: Board) -> Demand {
        let Some(tally) = tally else {
            return Demand::Missed;
        };
        if tally.features.is_empty() {
            return Demand::Met;
        }
        let id = self
            .ids
            .entry((board.places, tally))
            .or_insert_with_key(|(_, tally)| {
                self.states.push(DemandState {
                    tally: tally.clone(),
                    board,
                    transitions: [None; MOST_COLOURS as usize],
                });
                (self.states.len() - 1) as StateId
            });
        Demand::Open(*id)
    }
}

/// Takes the features that are settled out of `tally`. Returns `None` if it can no longer be met.
fn reduce(tally: &Tally, presence_of: impl Fn(Feature) -> Presence) -> Option<Tally> {
    let mut features = Vec::with_capacity(tally.features.len());
    let mut exactly = tally.exactly;
    for &feature in &tally.features {
        match presence_of(feature) {
            Presence::InAll => exactly = exactly.checked_sub(1)?,
            Presence::InNone => {}
            Presence::Depends(feature) => features.push(feature),
        }
    }
    let can_be_met = usize::from(exactly) <= features.len();
    can_be_met.then_some(Tally { features, exactly })
}
