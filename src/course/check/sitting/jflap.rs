//! Turns a finite automaton that JFLAP 7 or 8 has saved into the exam's lines.
//!
//! The tags of version 8 are those in `XMLTags.java` of lawrencelin/JFLAP_v8.0.
//! States are known by their ids, because their names may repeat or hold blanks.

use roxmltree::{Document, Node};

use super::text;
use crate::dialogue::Text;
use crate::exam::automaton::Label;
use crate::strings::join;

/// A line for the exam, and the number of the file's line that it stands for.
pub struct NumberedLine {
    pub number: u32,
    pub text: String,
}

pub fn is_xml(content: &str) -> bool {
    content.trim_start().starts_with("<?xml") || content.contains("<structure")
}

pub fn lines(content: &str) -> Result<Vec<NumberedLine>, Text> {
    let xml = content.trim_start();
    let lines_skipped = content[..content.len() - xml.len()].matches('\n').count() as u32;
    let damaged = |number| text::in_line(lines_skipped + number, text::bad_xml());
    let document = Document::parse(xml).map_err(|error| damaged(error.pos().row))?;
    let root = document.root();
    let is_version_7 = tagged(root, "type")
        .next()
        .is_some_and(|kind| text_of(kind) == "fa");
    let statements = match structure(root, "fsa") {
        Some(automaton) => version_8(automaton),
        None if is_version_7 => version_7(root),
        None => return Err(text::not_a_finite_automaton()),
    };

    let line_breaks: Vec<usize> = xml.match_indices('\n').map(|(index, _)| index).collect();
    let mut lines = Vec::new();
    for TranslatedNode { node, text } in statements {
        let number = 1 + line_breaks.partition_point(|&index| index < node.range().start) as u32;
        lines.push(NumberedLine {
            number: lines_skipped + number,
            text: text.map_err(|cause| text::in_line(lines_skipped + number, cause))?,
        });
    }
    Ok(lines)
}

struct TranslatedNode<'a> {
    node: Node<'a, 'a>,
    /// The node's line, or why it has none.
    text: Result<String, Text>,
}

fn version_7<'a>(root: Node<'a, 'a>) -> Vec<TranslatedNode<'a>> {
    let mut statements = Vec::new();
    for node in tagged(root, "state").chain(tagged(root, "block")) {
        for (tag, key) in [("initial", "start"), ("final", "ziel")] {
            if child(node, tag).is_some() {
                let text = node.attribute("id").map(|id| format!("{key}: q{id}"));
                let text = text.ok_or_else(text::bad_xml);
                statements.push(TranslatedNode { node, text });
            }
        }
    }
    for node in tagged(root, "transition") {
        let state = |end| child(node, end).map(text_of);
        let text = transition(state("from"), child(node, "read"), state("to"));
        statements.push(TranslatedNode { node, text });
    }
    statements
}

fn version_8<'a>(automaton: Node<'a, 'a>) -> Vec<TranslatedNode<'a>> {
    let mut statements = Vec::new();
    for (kind, key) in [("start_state", "start"), ("final_states", "ziel")] {
        for node in structure(automaton, kind)
            .into_iter()
            .flat_map(|set| tagged(set, "id"))
        {
            let text = Ok(format!("{key}: q{}", text_of(node)));
            statements.push(TranslatedNode { node, text });
        }
    }
    for node in tagged(automaton, "fsa_trans") {
        let state = |end| child(child(node, end)?, "id").map(text_of);
        let text = transition(state("from"), child(node, "input"), state("to"));
        statements.push(TranslatedNode { node, text });
    }
    statements
}

/// The label is read by itself, so that no part of it can pass for an arrow or a name.
fn transition(from: Option<&str>, label: Option<Node>, to: Option<&str>) -> Result<String, Text> {
    let (from, to) = from.zip(to).ok_or_else(text::bad_xml)?;
    let labels = match label.map(text_of).unwrap_or_default() {
        "" => vec![Label::Epsilon],
        typed => Label::read_list(typed)?,
    };
    let words = join(labels.iter().map(|label| label.word()[0]), ",");
    Ok(format!("q{from} {words} q{to}"))
}

fn structure<'a>(within: Node<'a, 'a>, kind: &str) -> Option<Node<'a, 'a>> {
    tagged(within, "structure").find(|node| node.attribute("type") == Some(kind))
}

fn tagged<'a>(within: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    within
        .descendants()
        .filter(move |node| node.has_tag_name(tag))
}

fn child<'a>(parent: Node<'a, 'a>, tag: &str) -> Option<Node<'a, 'a>> {
    parent.children().find(|node| node.has_tag_name(tag))
}

fn text_of<'a>(node: Node<'a, '_>) -> &'a str {
    node.text().unwrap_or_default().trim()
}
