//! The decision tree that a player has shown so far.
//!
//! If every game follows one tree, that tree is a strategy, and it solves every
//! case that was played. So neither luck nor remembering earlier games can pass.

use std::collections::BTreeMap;

use super::games::ExaminedGame;
use crate::dialogue::Lang;

/// A place in the tree: the previous node's id and the hint that its guess got.
/// The root has neither.
pub type Branch<G> = Option<(u16, <G as ExaminedGame>::Hint)>;

pub struct Node<G: ExaminedGame> {
    pub id: u16,
    pub guess: G::Guess,
    /// The game in which this guess was first made.
    pub game_number: u16,
}

pub struct Tree<G: ExaminedGame>(BTreeMap<Branch<G>, Node<G>>);

impl<G: ExaminedGame> Tree<G> {
    /// Each game adds at most one node for each of its guesses, and a node's line is short.
    pub const MEMORY_TO_RENDER: u64 = 2 << 20;

    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// The node at `branch`. If there is none yet, `guess` becomes that node.
    pub fn visit(&mut self, branch: Branch<G>, guess: G::Guess, game_number: usize) -> Node<G> {
        let new_node = Node {
            id: self.0.len() as u16,
            guess,
            game_number: game_number as u16,
        };
        let node = self.0.entry(branch).or_insert(new_node);
        Node { ..*node }
    }

    /// One line per guess, indented below the guess whose hint led to it.
    pub fn render(&self) -> String {
        let mut children = vec![Vec::new(); self.0.len()];
        for (branch, node) in &self.0 {
            if let Some((parent, hint)) = *branch {
                children[usize::from(parent)].push((hint, node));
            }
        }
        let mut text = String::new();
        if let Some(root) = self.0.get(&None) {
            Self::render_below(root, 1, &children, &mut text);
        }
        text
    }

    /// Writes the guess of `node`, and then its subtrees, indented by `depth`.
    fn render_below(
        node: &Node<G>,
        depth: usize,
        children: &[Vec<(G::Hint, &Node<G>)>],
        text: &mut String,
    ) {
        text.push_str(&G::show_guess(node.guess));
        text.push('\n');
        for &(hint, child) in &children[usize::from(node.id)] {
            text.push_str(&"  ".repeat(depth));
            text.push_str(G::show_hint(hint).get(Lang::English));
            text.push_str(" -> ");
            Self::render_below(child, depth + 1, children, text);
        }
    }
}
