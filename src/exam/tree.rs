//! The decision tree that a player has shown so far.
//!
//! If every game follows one tree, that tree is a strategy, and it solves every
//! case that was played. So neither luck nor remembering earlier games can pass.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::subjects::Subject;
use crate::dialogue::Lang;

/// A place in the tree: the previous node and its hint, or `None` at the root.
pub type Branch<S> = Option<(u16, <S as Subject>::Hint)>;

pub struct Node<S: Subject> {
    pub id: u16,
    pub guess: S::Guess,
    /// The number of the game in which this guess was first made.
    pub game: u16,
}

pub struct Tree<S: Subject>(BTreeMap<Branch<S>, Node<S>>);

impl<S: Subject> Tree<S> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// The node at `branch`. If there is none yet, it becomes `guess`.
    pub fn visit(&mut self, branch: Branch<S>, guess: S::Guess, game: usize) -> &Node<S> {
        let id = self.0.len() as u16;
        self.0.entry(branch).or_insert(Node {
            id,
            guess,
            game: game as u16,
        })
    }

    /// One line per guess, indented below the guess whose hint led to it.
    pub fn render(&self) -> String {
        let mut children = vec![Vec::new(); self.0.len()];
        for (branch, node) in &self.0 {
            if let Some((parent, hint)) = *branch {
                children[usize::from(parent)].push((Some(hint), node));
            }
        }
        let mut text = String::new();
        let mut open = Vec::from_iter(self.0.get(&None).map(|root| (0, (None, root))));
        while let Some((depth, (hint, node))) = open.pop() {
            let hint = hint.map(|hint| format!("{} -> ", S::show_hint(hint).get(Lang::English)));
            let _ = writeln!(
                text,
                "{}{}{}",
                "  ".repeat(depth),
                hint.unwrap_or_default(),
                S::show_guess(node.guess)
            );
            open.extend(
                children[usize::from(node.id)]
                    .iter()
                    .rev()
                    .map(|&child| (depth + 1, child)),
            );
        }
        text
    }
}
