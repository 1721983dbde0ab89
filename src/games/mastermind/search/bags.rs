//! The first stage: how often each colour occurs.
//!
//! How many pegs of a guess occur is the sum, over the colours, of the smaller of
//! the two counts. A node knows a least and a most for each colour, and each
//! answer narrows them. If two pegs of AABC occur and there is surely a B, then
//! only one more can come from the rest: there is at most one A.

use super::super::rules::{Board, Clue, MOST_COLOURS};
use super::Fork;

/// For each colour, padded to a length that vector instructions like.
type Counts = [u8; 32];

/// Exactly so many `pegs` occur.
struct Row {
    pegs: Counts,
    occur: u8,
}

pub struct Rules {
    /// The last has plenty of every colour, so that all of a code's pegs occur.
    rows: Vec<Row>,
    /// Those that the guesses use most come first.
    colours: Vec<usize>,
}

#[derive(Clone)]
pub struct Node {
    pub least: Counts,
    pub most: Counts,
}

impl Rules {
    /// With the node that stands for every bag that the hints allow.
    pub fn of(board: Board, clues: &[Clue]) -> (Self, Node) {
        let plenty = std::array::from_fn(|colour| {
            if colour < board.colours.into() {
                board.places
            } else {
                0
            }
        });
        let mut root = Node {
            least: [0; 32],
            most: plenty.map(|most| if board.repeats { most } else { most.min(1) }),
        };
        let mut rows = Vec::new();
        for clue in clues {
            match *clue {
                Clue::Move { guess, answer } => {
                    let mut pegs = [0; 32];
                    pegs[..MOST_COLOURS.into()].copy_from_slice(&guess.counts());
                    rows.extend(answer.occur.map(|occur| Row { pegs, occur }));
                }
                Clue::Count {
                    colour,
                    least,
                    most,
                } => {
                    let colour = usize::from(colour);
                    root.least[colour] = root.least[colour].max(least);
                    root.most[colour] = root.most[colour].min(most);
                }
                Clue::Place { .. } => {}
            }
        }
        let mut colours = Vec::from_iter(0..usize::from(board.colours));
        colours.sort_by_key(|&colour| {
            std::cmp::Reverse(rows.iter().filter(|row| row.pegs[colour] > 0).count())
        });
        rows.push(Row {
            pegs: plenty,
            occur: board.places,
        });
        (Self { rows, colours }, root)
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Draws all conclusions; `None` if no bag is left.
    pub fn settle(&self, mut node: Node) -> Option<Node> {
        loop {
            let before = (node.least, node.most);
            for row in &self.rows {
                let (up, down) = node.slack(row)?;
                for colour in 0..32 {
                    let (pegs, least, most) =
                        (row.pegs[colour], node.least[colour], node.most[colour]);
                    node.most[colour] = if pegs > least + up {
                        most.min(least + up)
                    } else {
                        most
                    };
                    node.least[colour] = least.max(most.min(pegs).saturating_sub(down));
                }
            }
            if node
                .least
                .iter()
                .zip(node.most)
                .any(|(&least, most)| least > most)
            {
                return None;
            } else if before == (node.least, node.most) {
                return Some(node);
            }
        }
    }

    /// One more of some colour, or no more of it; `None` once the bag is known,
    /// or if no answer depends on it.
    pub fn fork(&self, node: &Node) -> Option<Fork<Node>> {
        let (all, answers) = self.rows.split_last()?;
        let open = answers
            .iter()
            .filter_map(|row| Some((row, node.slack(row)?)))
            .filter(|(_, (up, _))| *up > 0);
        let tightest = open.min_by_key(|&(_, (up, down))| u16::from(up) * u16::from(down));
        let row = tightest.map_or(all, |(row, _)| row);
        let is_open =
            |colour: &&usize| node.least[**colour] < node.most[**colour].min(row.pegs[**colour]);
        let colour = *self
            .colours
            .iter()
            .find(is_open)
            .filter(|_| !answers.is_empty())?;
        // The pegs that the row still needs fall on its open colours, roughly at random.
        let (needed, among) = (
            node.slack(row)?.0,
            self.colours.iter().filter(is_open).count(),
        );
        let chance = match tightest {
            Some((_, (up, down))) => {
                (f32::from(up) / among as f32).min(f32::from(up) / f32::from(up + down) + 0.2)
            }
            None => 1.0 - (1.0 - 1.0 / among as f32).powi(needed.into()),
        };
        let (mut more, mut no_more) = (node.clone(), node.clone());
        more.least[colour] += 1;
        no_more.most[colour] = node.least[colour];
        Some(Fork {
            chance,
            yes: self.settle(more),
            no: self.settle(no_more),
        })
    }
}

impl Node {
    /// By how many the row's pegs that surely occur fall short, and by how many
    /// those that may occur are too many.
    fn slack(&self, row: &Row) -> Option<(u8, u8)> {
        let occurring = |counts: &Counts| {
            counts
                .iter()
                .zip(row.pegs)
                .map(|(&count, pegs)| u32::from(count.min(pegs)))
                .sum::<u32>()
        };
        let up = u32::from(row.occur).checked_sub(occurring(&self.least))?;
        let down = occurring(&self.most).checked_sub(row.occur.into())?;
        Some((up as u8, down.min(100) as u8))
    }
}
