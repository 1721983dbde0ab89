//! A decision tree as text, as Graphviz source or as JSON.

use super::super::rules::{Answer, Symbols};
use super::super::solver::{Analysis, AnalysisRequest};
use crate::dialogue::Screen;
use crate::dialogue::input::Word;
use crate::job::{Cancelled, Job};

#[derive(Clone, Copy)]
pub enum TreeFormat {
    Text,
    Dot,
    Json,
}

impl TreeFormat {
    pub const WORDS: &[(Word, Self)] = &[
        (&["baum", "tree", "text"], Self::Text),
        (&["dot"], Self::Dot),
        (&["json"], Self::Json),
    ];
}

/// A generous bound on the length of the text, in any format.
pub fn most_bytes(request: &AnalysisRequest, symbols: &Symbols) -> u64 {
    const SYNTAX_PER_NODE: u64 = 64;
    let board = request.board;
    // After the opening, no strategy needs more guesses on average than this.
    let guesses = u64::from(board.colours) + u64::from(board.places);
    let indent = 2 * (request.opening.len() as u64 + guesses);
    request.most_nodes() * (indent + symbols.longest_code(board.places) + SYNTAX_PER_NODE)
}

/// Prints a line for each node. Symbols hold nothing that would need escaping.
pub fn print(
    analysis: &Analysis,
    format: TreeFormat,
    symbols: &Symbols,
    job: &Job,
    out: &mut Screen,
) -> Result<(), Cancelled> {
    if let TreeFormat::Dot = format {
        out.print("digraph strategy {\n  rankdir=LR;\n  node [shape=box];");
    }
    let nodes = analysis.nodes();
    // This holds the indices of the nodes from the root down to the current one's parent.
    let mut ancestors = Vec::new();
    job.for_each(nodes.iter().enumerate(), |(index, node)| {
        let line = NodeLine {
            guess: symbols.show(analysis.guess(node)),
            answer: node.answer.map(key),
            level: node.level.into(),
        };
        ancestors.truncate(line.level);
        let next_level = nodes.get(index + 1).map_or(0, |next| next.level.into());
        out.print(&match format {
            TreeFormat::Text => line.as_text(),
            TreeFormat::Dot => line.as_dot(index, ancestors.last()),
            TreeFormat::Json => line.as_json(next_level),
        });
        ancestors.push(index);
    })?;
    if let TreeFormat::Dot = format {
        out.print("}");
    }
    Ok(())
}

struct NodeLine {
    guess: String,
    /// The answer that leads to this guess. The root has none.
    answer: Option<String>,
    level: usize,
}

impl NodeLine {
    fn as_text(&self) -> String {
        let indent = "  ".repeat(self.level);
        match &self.answer {
            Some(answer) => format!("{indent}{answer} -> {}", self.guess),
            None => self.guess.clone(),
        }
    }

    fn as_dot(&self, index: usize, parent: Option<&usize>) -> String {
        let node = format!("  n{index} [label=\"{}\"];", self.guess);
        match (parent, &self.answer) {
            (Some(parent), Some(answer)) => {
                format!("{node}\n  n{parent} -> n{index} [label=\"{answer}\"];")
            }
            _ => node,
        }
    }

    /// `next_level` is the level of the next node, or 0 behind the last.
    fn as_json(&self, next_level: usize) -> String {
        let indent = "  ".repeat(self.level);
        let key = match &self.answer {
            Some(answer) => format!("\"{answer}\": "),
            None => String::new(),
        };
        // Unless the next node is a child, this one ends here, and so does each ancestor that the next is not in.
        let ended = self.level + 1 - next_level;
        let closing = "}}".repeat(ended);
        let comma = if ended > 0 && next_level > 0 { "," } else { "" };
        format!(
            "{indent}{key}{{\"guess\": \"{}\", \"next\": {{{closing}{comma}",
            self.guess
        )
    }
}

/// An answer as the assistant takes it.
fn key(answer: Answer) -> String {
    match answer.occur {
        Some(occur) => format!("{occur} {}", answer.matching),
        None => answer.matching.to_string(),
    }
}
