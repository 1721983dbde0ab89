//! An automaton from a file: the exam's own lines, or what JFLAP saves.

use roxmltree::{Document, Node};

use crate::check::text;
use crate::dialogue::Text;
use crate::dialogue::input;
use crate::exam::automaton::{Automaton, END};

/// Far more than JFLAP needs for the largest automaton that the exam takes.
pub const MOST_BYTES: usize = 1 << 20;

/// The lines to send to the exam, or why the file cannot be read, with the line's number.
pub fn read(bytes: &[u8]) -> Result<Vec<String>, Text> {
    if bytes.len() > MOST_BYTES {
        return Err(text::file_too_large(MOST_BYTES >> 20));
    }
    let content = encoding_rs::UTF_8
        .decode(bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let lines = match content.trim_start().starts_with("<?xml") || content.contains("<structure>") {
        true => jflap(&content)?,
        false => (1..).zip(content.lines().map(String::from)).collect(),
    };
    let mut automaton = Automaton::default();
    for (number, line) in lines
        .iter()
        .take_while(|(_, line)| !input::is(line.trim(), END))
    {
        automaton
            .read(line)
            .map_err(|cause| text::in_line(*number, cause))?;
    }
    automaton.check_complete().map_err(text::in_file)?;
    Ok(automaton.lines())
}

fn jflap(content: &str) -> Result<Vec<(u32, String)>, Text> {
    let document = Document::parse(content.trim_start())
        .map_err(|error| text::in_line(error.pos().row, text::bad_xml()))?;
    let named = |name| {
        document
            .descendants()
            .filter(move |node| node.has_tag_name(name))
    };
    if named("type")
        .next()
        .and_then(|kind| kind.text())
        .map(str::trim)
        != Some("fa")
    {
        return Err(text::in_file(text::not_a_finite_automaton()));
    }
    // Finding a line's number takes a pass over the file, so this bounds the time.
    const MOST_PARTS: usize = 4096;
    if named("state")
        .chain(named("block"))
        .chain(named("transition"))
        .count()
        > MOST_PARTS
    {
        return Err(text::in_file(text::too_many_parts(MOST_PARTS)));
    }
    let starts: Vec<usize> = document
        .input_text()
        .match_indices('\n')
        .map(|(at, _)| at)
        .collect();
    let line_of = |node: Node| 1 + starts.partition_point(|&at| at < node.range().start) as u32;
    let child = |node: Node<'_, '_>, name| {
        let found = node.children().find(|child| child.has_tag_name(name));
        found.map(|child| child.text().unwrap_or_default().trim().to_owned())
    };
    // Names may repeat or hold blanks; ids do neither.
    let mut lines = Vec::new();
    for state in named("state").chain(named("block")) {
        let id = state.attribute("id").unwrap_or_default();
        lines.extend(child(state, "initial").map(|_| (line_of(state), format!("start: q{id}"))));
        lines.extend(child(state, "final").map(|_| (line_of(state), format!("ziel: q{id}"))));
    }
    for transition in named("transition") {
        let [from, to] = ["from", "to"].map(|end| child(transition, end));
        let (from, to) = from
            .zip(to)
            .ok_or_else(|| text::in_line(line_of(transition), text::bad_xml()))?;
        let label = child(transition, "read")
            .filter(|label| !label.is_empty())
            .unwrap_or("epsilon".into());
        lines.push((
            line_of(transition),
            format!("q{from} {} q{to}", label.replace(char::is_whitespace, "")),
        ));
    }
    Ok(lines)
}
