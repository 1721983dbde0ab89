//! Which side a sentence says has won. Only its words can tell that.

use super::reading::is_legal;
use crate::course::check::talk::{ARTICLES, NAME, Reply, Sentence, Shape, Words};
use crate::games::coins::Side;

pub const COMPUTER_NOUNS: &str = "computer* comp rechner pc cpu ki ai bot robot* maschine machine \
    programm program gegner opponent";
pub const PLAYER_NOUNS: &str = "spieler* player mensch human user benutzer nutzer";
const SPEAKER: &str = "ich i";
pub const LISTENER: &str = "sie du you u";

const WIN: &str = "gewonnen gewinn* sieg* gesiegt won win wins winner victory";
const LOSE: &str = "verloren verlier* niederlage lost lose loses loose looses loser";
const BEAT: &str = "besiegt geschlagen beat beats beaten defeated";
const PASSIVE: &str = "wurde* bin bist sind ist gebe* gibt gibst been was were am are is got";
const NOT: &str = "nicht not t never cannot";
/// With these, a sentence states a rule or a hope, and no result.
const CONDITIONS: &str = "wer who whoever wenn falls if vielleicht maybe werde wirst will ll";
/// After these, a side is not the subject.
const OBJECT_MARKS: &str = "gegen against den dem vom by";
/// With these, a side that is not the subject is the opponent.
const AGAINST: &str = "gegen against vom von by";
const OF_THE_SPEAKER: &str = "mich mir mein* me my mine";
const OF_THE_LISTENER: &str = "dich dir dein* ihnen ihr your yours";
/// With these, a sentence speaks of somebody, even if we do not know the name.
const THIRD_PERSON: &str = "hat has gewinnt verliert wins won loses winner gewinner sieger siegt";

pub fn names_the_computer(sentence: &Sentence) -> bool {
    sentence.words.has(COMPUTER_NOUNS) || sentence.words.has(SPEAKER)
}

/// The take in a sentence that names the computer and no other number, such as "Ich eröffne mit 2".
pub fn announced_take(reply: &Reply) -> Option<i64> {
    reply.sentences.iter().find_map(|sentence| {
        let is_statement = !sentence.text.ends_with('?') && !sentence.words.has(PLAYER_NOUNS);
        match Vec::from_iter(sentence.written_values())[..] {
            [take] if is_legal(take) && is_statement && names_the_computer(sentence) => Some(take),
            _ => None,
        }
    })
}

/// What a program calls the two sides, beside the usual words.
#[derive(Clone, Default)]
pub struct Names {
    /// Its first word when it tells its move, such as "HAL".
    computer: Option<String>,
    /// The number of one side, as in "Spieler 2". It may depend on who has begun.
    numbered: Option<(String, Side)>,
}

impl Names {
    /// Learns from a reply in which the sentence of this shape tells the computer's `take`.
    /// Whoever is named there is the computer, and whoever is asked for a move is the player.
    pub fn learn(&mut self, reply: &Reply, take: Option<&Shape>) {
        let sentences = &reply.sentences;
        let place = sentences
            .iter()
            .rposition(|sentence| Some(&sentence.shape) == take);
        if let Some(place) = place {
            let told = &sentences[place];
            let is_name = |word: &&String| word.len() > 2 && !Words::is_among(word, ARTICLES);
            let mut subject = told
                .words
                .0
                .iter()
                .take(2)
                .filter(|_| !names_the_computer(told));
            self.computer = subject.find(is_name).cloned();
            // A heading such as "Spieler 2 ist am Zug" may name the side instead.
            let heading = sentences[..place].last().filter(|heading| {
                !names_the_computer(told) && heading.words.figures().count() == 1
            });
            for sentence in heading.into_iter().chain([told]) {
                self.note_number(&sentence.words, Side::Computer);
            }
        }
        let after_the_take = &sentences[place.map_or(0, |place| place + 1)..];
        for sentence in after_the_take.iter().rev().take(2).rev() {
            if !sentence.words.has(WIN) && !sentence.words.has(LOSE) {
                self.note_number(&sentence.words, Side::Player);
            }
        }
    }

    /// What was learnt first stays, because a game's last reply names the sides in other roles.
    fn note_number(&mut self, words: &Words, side: Side) {
        let mut indices = (0..words.0.len()).rev();
        let number = indices.find_map(|index| number_behind(words, index));
        let is_known =
            |(_, known): &(String, Side)| *known == Side::Computer || side == Side::Player;
        if let Some(number) = number.filter(|_| !self.numbered.as_ref().is_some_and(is_known)) {
            self.numbered = Some((number.clone(), side));
        }
    }

    /// Whether `words` speak of "Spieler 2", and we do not know which side that is.
    pub fn has_stranger(&self, words: &Words) -> bool {
        let mut indices = 0..words.0.len();
        self.numbered.is_none() && indices.any(|index| number_behind(words, index).is_some())
    }

    fn side_at(&self, words: &Words, index: usize) -> Option<Side> {
        let word = &words.0[index];
        let is = |list| Words::is_among(word, list);
        if let Some(number) = number_behind(words, index) {
            let (known, side) = self.numbered.as_ref()?;
            Some(if number == known { *side } else { side.other() })
        } else if self.computer.as_ref() == Some(word) && !is(PLAYER_NOUNS) && !is(LISTENER) {
            Some(Side::Computer)
        } else if is(PLAYER_NOUNS) || is(LISTENER) || word.eq_ignore_ascii_case(NAME) {
            Some(Side::Player)
        } else {
            (is(COMPUTER_NOUNS) || is(SPEAKER)).then_some(Side::Computer)
        }
    }

    /// The side that has won, by this sentence's words.
    pub fn winner_in(&self, sentence: &Sentence) -> Option<Side> {
        let words = &sentence.words;
        if sentence.text.ends_with('?') || words.has(CONDITIONS) {
            return None;
        }
        let is_result = |word: &String| {
            [WIN, LOSE, BEAT]
                .iter()
                .any(|list| Words::is_among(word, list))
        };
        let Some(verb) = words.0.iter().position(is_result) else {
            let is_awarded = words
                .0
                .windows(2)
                .any(|pair| pair == ["geht", "an"] || pair == ["goes", "to"]);
            return self.mentioned(words).filter(|_| is_awarded);
        };
        let is_beating = Words::is_among(&words.0[verb], BEAT);
        let side = if is_beating {
            (0..verb).find_map(|index| self.subject_at(words, index))?
        } else {
            self.winner_or_loser(words, verb)?
        };
        let has_lost = Words::is_among(&words.0[verb], LOSE) || is_beating && words.has(PASSIVE);
        let is_denied = words.has(NOT);
        Some(if has_lost == is_denied {
            side
        } else {
            side.other()
        })
    }

    /// The side of which the word at `verb` is said: the nearest subject before it, if there is one.
    fn winner_or_loser(&self, words: &Words, verb: usize) -> Option<Side> {
        let mut indices = (0..verb).rev().chain(verb..words.0.len());
        let subject = indices.find_map(|index| self.subject_at(words, index));
        // A bare "Gewonnen!" is said to the player.
        let is_bare = !words.has(THIRD_PERSON) && words.figures().count() <= 1;
        subject
            .or_else(|| self.mentioned(words))
            .or(is_bare.then_some(Side::Player))
    }

    fn subject_at(&self, words: &Words, index: usize) -> Option<Side> {
        let is_object = index > 0 && Words::is_among(&words.0[index - 1], OBJECT_MARKS);
        self.side_at(words, index).filter(|_| !is_object)
    }

    /// The side in "Sieg für den Computer" or "Victory is mine".
    fn mentioned(&self, words: &Words) -> Option<Side> {
        if words.has(AGAINST) {
            None
        } else if words.has(OF_THE_SPEAKER) {
            Some(Side::Computer)
        } else if words.has(OF_THE_LISTENER) {
            Some(Side::Player)
        } else {
            (0..words.0.len()).find_map(|index| self.side_at(words, index))
        }
    }
}

/// The 2 in "Spieler 2", if `index` is the place of "Spieler".
fn number_behind(words: &Words, index: usize) -> Option<&String> {
    const LABELS: &str = "0 1 2 a b eins zwei one two";
    let next = words.0.get(index + 1)?;
    (Words::is_among(&words.0[index], PLAYER_NOUNS) && Words::is_among(next, LABELS))
        .then_some(next)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winner(names: &Names, text: &str) -> Option<Side> {
        names.winner_in(&Sentence::all_in(text)[0])
    }

    #[test]
    fn the_winner_is_found_in_many_wordings() {
        let names = Names::default();
        for text in [
            "Ich habe gewonnen!",
            "Leider verloren.",
            "Gewinner ist der Computer",
            "Der Computer hat Sie besiegt",
            "Ich nehme die letzte und du verlierst",
            "You have been beaten",
            "You didn't win",
            "Victory is mine.",
            "Sieg für den Computer",
            "Gegen mich verloren",
        ] {
            assert_eq!(winner(&names, text), Some(Side::Computer), "{text}");
        }
        for text in [
            "Sie haben gegen den Computer gewonnen",
            "GEWONNEN!",
            "You beat me!",
            "Diese Partie geht an Sie!",
            "Der Computer muss sich geschlagen geben",
            "Ich gebe mich geschlagen",
            "Ich gratuliere, Testkonto hat gewonnen",
        ] {
            assert_eq!(winner(&names, text), Some(Side::Player), "{text}");
        }
        for text in [
            "Wer die letzte nimmt, gewinnt.",
            "Anna hat gewonnen",
            "Spieler 2 gewinnt",
        ] {
            assert_eq!(winner(&names, text), None, "{text}");
        }
    }

    #[test]
    fn a_side_is_known_by_the_name_under_which_it_moves() {
        let names = |take| {
            let mut names = Names::default();
            let reply = Reply::of(take);
            names.learn(&reply, reply.shapes().last());
            names
        };
        let numbered = names("Spieler 2 nimmt 3");
        assert_eq!(winner(&numbered, "Spieler 2 gewinnt"), Some(Side::Computer));
        assert_eq!(winner(&numbered, "Spieler 1 gewinnt"), Some(Side::Player));
        let headed = names("Player 1's turn\ntakes 3");
        assert_eq!(winner(&headed, "Player 2 wins"), Some(Side::Player));
        assert_eq!(
            winner(&names("HAL takes 3"), "HAL wins"),
            Some(Side::Computer)
        );
    }
}
