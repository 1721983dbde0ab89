//! Finds an example for a refusal: the form that would work, and is most like what was typed.

use super::super::rules::Clue;
use super::super::text;
use super::hint::{Comparison, Position};
use super::{Notation, numbers};
use crate::dialogue::input::fold;
use crate::dialogue::{Lang, Text};

/// Comparing takes quadratic time, so only this many characters of a line are compared.
const COMPARED: usize = 48;

/// One example of each form, filled in with the colour and the number that `line` mentions.
pub fn forms_like(line: &str, notation: Notation) -> Vec<Text> {
    let Notation { board, symbols } = notation;
    let (mentioned_colour, mentioned_number) = mentions(line, notation);
    let colour = mentioned_colour.unwrap_or(0);
    let number = mentioned_number.unwrap_or(1);
    let place = Position::FromStart(number).place(board).unwrap_or(0);
    let most_times = if board.repeats { board.places } else { 1 };
    let times = number.clamp(1, most_times.into());
    let symbol = symbols.show(&[colour]);

    let colours = 1 << colour;
    let with_the_next = colours | 1 << ((colour + 1) % board.colours);
    let on_places =
        [(colours, true), (colours, false), (with_the_next, true)].map(|(colours, there)| {
            Clue::Place {
                place,
                colours,
                there,
            }
        });
    let counts = [
        (Comparison::AtLeast, 1),
        (Comparison::Exactly, 0),
        (Comparison::Exactly, times),
        (Comparison::AtLeast, times),
        (Comparison::AtMost, times),
    ];
    let on_counts = counts
        .into_iter()
        .flat_map(|(comparison, times)| comparison.count(colour, times, board));

    let number = place + 1;
    let mut forms = Vec::from(
        [
            format!("{number}={symbol}"),
            format!("{number}!={symbol}"),
            format!("+{symbol}"),
            format!("-{symbol}"),
            format!("{times}x{symbol}"),
            format!(">={times}x{symbol}"),
            format!("<={times}x{symbol}"),
        ]
        .map(Text::literal),
    );
    forms.extend(
        on_places
            .into_iter()
            .chain(on_counts)
            .map(|clue| notation.show(&[clue])),
    );
    forms.extend([
        notation.example_move(),
        text::numbered_is(number, &symbol),
        text::numbered_is_not(number, &symbol),
        text::stands_at(&symbol, number),
        text::there_is(&symbol),
        text::there_is_no(&symbol),
    ]);
    if mentioned_number.is_none() {
        forms.push(text::last_is(&symbol));
    }
    forms
}

/// The last colour and the first other number that stand in `line` as words of their own.
fn mentions(line: &str, notation: Notation) -> (Option<u8>, Option<u64>) {
    let folded = fold(line);
    let words = folded.split(|c: char| !c.is_alphanumeric() && c != '_');
    let mut words: Vec<&str> = words
        .filter(|word| !word.is_empty())
        .take(COMPARED)
        .collect();
    let is_colour = |word: &&str| notation.symbols.colour(word).is_some();
    let colour_word = words
        .iter()
        .rposition(is_colour)
        .map(|index| words.remove(index));
    let colour = colour_word.and_then(|word| notation.symbols.colour(word));
    let number = words.iter().find_map(|word| match numbers::ordinal(word) {
        Some(Position::FromStart(number)) => Some(number),
        _ => numbers::cardinal(word).or_else(|| numbers::times(word)),
    });
    (colour, number)
}

/// The form that is most like `line`, in either language. Of equally near ones, it is the first.
pub fn nearest(line: &str, forms: Vec<Text>) -> Text {
    let beginning = |text: &str| -> String { fold(text).chars().take(COMPARED).collect() };
    let line = beginning(line);
    let likeness = |form: &Text, lang| {
        let form = beginning(form.get(lang));
        // Edit distance suits slips of the finger, and shared letter pairs suit words in another order.
        strsim::normalized_levenshtein(&line, &form) + strsim::sorensen_dice(&line, &form)
    };
    let rated = forms.into_iter().map(|form| {
        let best = likeness(&form, Lang::German).max(likeness(&form, Lang::English));
        (best, form)
    });
    let (_, form) = rated
        .min_by(|(a, _), (b, _)| b.total_cmp(a))
        .expect("there are forms");
    form
}
