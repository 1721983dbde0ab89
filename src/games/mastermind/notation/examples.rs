//! Lines that work on a board. They never depend on what the player has typed:
//! an example that looks like a correction gets copied, even if it says the opposite.

use super::super::rules::Answer;
use super::super::text;
use super::Notation;
use super::fault::BadAnswer;
use crate::dialogue::Text;

impl Notation<'_> {
    /// A formula, a sentence and a move.
    pub fn examples(self) -> Text {
        let formula = Text::literal(format!("1={}", self.symbols.show(&[0])));
        let sentence = text::without(&self.symbols.show(&[self.board.colours - 1]));
        Text::join([formula, sentence, self.example_move()], " | ")
    }

    pub fn example_move(self) -> Text {
        let guess = self.board.code_at(self.board.size() / 3);
        let guess = Text::literal(self.symbols.show(&guess));
        Text::join([guess, self.example_answer()], " ")
    }

    pub fn example_answer(self) -> Text {
        let board = self.board;
        if !board.whites {
            return Text::literal("1");
        }
        let is_possible = |&(blacks, whites): &(u8, u8)| {
            BadAnswer::check(Answer::of_pegs(blacks, whites), board).is_ok()
        };
        // One peg of each kind is the clearest example, but a small board rules that out.
        let pegs = Some((1, 1)).filter(is_possible);
        let (blacks, whites) = pegs.unwrap_or((board.places, 0));
        text::in_pegs("", blacks, whites, self.symbols)
    }
}
