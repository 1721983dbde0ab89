//! The record of a run, and how a report shows it.

use crate::course::check::program::State;
use crate::course::check::text;
use crate::dialogue::Text;

/// One input, or none at the start, and the output that followed it.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub input: Option<String>,
    pub output: String,
}

/// Both sides of a dialogue, marked. A long one loses its middle.
pub fn whole(exchanges: &[Exchange], end: State) -> Text {
    const AT_EACH_END: usize = 8;
    let is_shown = |index| index < AT_EACH_END || index + AT_EACH_END >= exchanges.len();
    partial(exchanges, is_shown, end)
}

/// The exchanges with the indices that are `shown`, and a gap for the others.
pub fn partial(exchanges: &[Exchange], shown: impl Fn(usize) -> bool, end: State) -> Text {
    let mut lines = Vec::new();
    for (index, exchange) in exchanges.iter().enumerate() {
        if shown(index) {
            let inputs = exchange.input.iter().flat_map(|input| input.split('\n'));
            lines.extend(inputs.map(text::input_line));
            lines.extend(excerpt(&exchange.output, text::output_line));
        } else if index == 0 || shown(index - 1) {
            lines.push(text::gap());
        }
    }
    if shown(exchanges.len().saturating_sub(1)) {
        lines.extend(match end {
            State::Waiting => Some(text::now_waiting()),
            State::Exited(code) => Some(text::now_exited(code)),
            _ => None,
        });
    }
    Text::join(lines, "\n")
}

/// The first and the last lines of some output, each cut to fit the screen.
pub fn excerpt(output: &str, mark: fn(&str) -> Text) -> Vec<Text> {
    const AT_EACH_END: usize = 4;
    const WIDTH: usize = 64;
    let show = |line: &&str| match line.char_indices().nth(WIDTH) {
        Some((end, _)) => mark(&format!("{}...", &line[..end])),
        None => mark(line.trim_end()),
    };
    let lines: Vec<&str> = output
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    if lines.len() <= 2 * AT_EACH_END + 1 {
        return lines.iter().map(show).collect();
    }
    let head = lines[..AT_EACH_END].iter().map(show);
    let tail = lines[lines.len() - AT_EACH_END..].iter().map(show);
    head.chain([text::gap()]).chain(tail).collect()
}

/// The fault that `state` proves by itself, whatever the task.
pub fn breakdown(state: State) -> Option<Text> {
    match state {
        State::Crashed(signal) => {
            let name = signal_hook::low_level::signal_name(signal);
            Some(text::crashed(name.unwrap_or("?")))
        }
        State::Spinning(time) => Some(text::spins(time.as_secs())),
        State::Flooding => Some(text::floods()),
        _ => None,
    }
}
