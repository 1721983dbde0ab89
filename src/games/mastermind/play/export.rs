//! A decision tree as text, as Graphviz source or as JSON.

use super::super::rules::{Answer, Symbols};
use super::super::solver::Analysis;
use crate::dialogue::Screen;
use crate::dialogue::input::Word;
use crate::job::{Cancelled, Job};

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Dot,
    Json,
}

impl Format {
    pub const WORDS: &[(Word, Self)] = &[
        (&["baum", "tree", "text"], Self::Text),
        (&["dot"], Self::Dot),
        (&["json"], Self::Json),
    ];
}

/// A line for each node. Symbols hold nothing that would need escaping.
pub fn print(
    analysis: &Analysis,
    format: Format,
    symbols: &Symbols,
    job: &Job,
    out: &mut Screen,
) -> Result<(), Cancelled> {
    let next_levels = analysis.tree().skip(1).map(|(level, ..)| level).chain([0]);
    // The numbers of the nodes from the root to the one at hand.
    let mut path = Vec::new();
    if let Format::Dot = format {
        out.print("digraph strategy {\n  rankdir=LR;\n  node [shape=box];");
    }
    job.for_each(
        analysis.tree().zip(next_levels).enumerate(),
        |(number, ((level, answer, guess), next_level))| {
            let (guess, answer, indent) =
                (symbols.show(guess), answer.map(key), "  ".repeat(level));
            path.truncate(level);
            out.print(&match format {
                Format::Text => format!(
                    "{indent}{}{guess}",
                    answer.map(|answer| answer + " -> ").unwrap_or_default()
                ),
                Format::Dot => {
                    let edge = path.last().zip(answer).map(|(parent, answer)| {
                        format!("\n  n{parent} -> n{number} [label=\"{answer}\"];")
                    });
                    format!(
                        "  n{number} [label=\"{guess}\"];{}",
                        edge.unwrap_or_default()
                    )
                }
                Format::Json => {
                    let key = answer
                        .map(|answer| format!("\"{answer}\": "))
                        .unwrap_or_default();
                    // The next node is a child, or else this one ends, with each ancestor that the next is not in.
                    let closing = "}}".repeat(level + 1 - next_level);
                    let comma = if closing.is_empty() || next_level == 0 {
                        ""
                    } else {
                        ","
                    };
                    format!("{indent}{key}{{\"guess\": \"{guess}\", \"next\": {{{closing}{comma}")
                }
            });
            path.push(number);
        },
    )?;
    if let Format::Dot = format {
        out.print("}");
    }
    Ok(())
}

/// As the assistant takes it.
fn key(answer: Answer) -> String {
    match answer.occur {
        Some(occur) => format!("{occur} {}", answer.matching),
        None => answer.matching.to_string(),
    }
}
