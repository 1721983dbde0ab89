//! What a coin game's output says, in German or English and in the student's own words.

use super::super::words::{Words, number};
use crate::games::coins::Side;

const COMPUTER: &[&str] = &[
    "ich",
    "i",
    "computer*",
    "rechner",
    "pc",
    "cpu",
    "ki",
    "ai",
    "gegner",
    "opponent",
];
const PLAYER: &[&str] = &[
    "sie", "du", "you", "spieler*", "player", "mensch", "human", "user", "benutzer",
];
const TAKE: &[&str] = &[
    "nehm*",
    "nimm*",
    "nahm",
    "genommen",
    "weggenommen",
    "zieh*",
    "gezogen",
    "entfern*",
    "waehlt",
    "waehle",
    "hlt",
    "choose*",
    "chose",
    "take*",
    "took",
    "taking",
    "remove*",
    "pick*",
    "grab*",
];
const LEFT: &[&str] = &[
    "tisch",
    "noch",
    "uebrig",
    "brig",
    "rest*",
    "verbleib*",
    "bleib*",
    "lieg*",
    "table",
    "left",
    "remain*",
    "pile",
];
const BEGIN: &[&str] = &[
    "beginn*", "anfang*", "faengt", "ngt", "zuerst", "erste*", "begin*", "start*", "first",
];
const WIN: &[&str] = &[
    "gewonnen",
    "gewinn*",
    "sieg*",
    "gesiegt",
    "besiegt",
    "geschlagen",
    "beat",
    "defeated",
    "won",
    "win",
    "wins",
    "winner",
];
const LOSE: &[&str] = &["verloren", "verlier*", "lost", "lose", "loses"];

/// How many coins the computer says that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Take {
    Coins(i64),
    TheRest,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub takes: Vec<Take>,
    /// Each number of coins that it says are on the table.
    pub counts: Vec<i64>,
    pub winner: Option<Side>,
    /// Whether it says of both sides that they have won.
    pub names_both: bool,
    /// Whether it says anything beside moves and counts.
    pub says_more: bool,
}

pub fn read(reply: &str) -> Reading {
    let (mut reading, mut hinted) = (Reading::default(), None);
    // Apart from the plural in "Münze(n)", what stands in brackets is an aside.
    let reply = ["(n)", "(N)", "(s)", "(S)"]
        .iter()
        .fold(reply.to_owned(), |reply, plural| reply.replace(plural, ""))
        .replace("ist:\n", "ist ")
        .replace("is:\n", "is ");
    for clause in reply.split_inclusive(['.', ',', ';', '!', '?', '(', ')', '\n']) {
        let words = Words::of(clause);
        let numbers: Vec<i64> = words.numbers().collect();
        let subject = subject(&words);
        if clause.ends_with('?')
            || words.has(&[
                "wer", "who", "whoever", "wieviel*", "viele", "many", "wenn", "if",
            ])
        {
            continue;
        }
        let is_a_rule = words.has(&[
            "bis", "oder", "zwischen", "nur", "nicht", "kann", "darf", "or", "between", "only",
            "not", "can*", "may", "must",
        ]);
        if let (Some(Side::Computer), true, false) = (subject, words.has(TAKE), is_a_rule) {
            let from_subject = &words.0[words.find(COMPUTER).unwrap_or_default()..];
            let mut taken = from_subject.iter().filter_map(|word| number(word));
            let everything = words.has(&["letzte*", "rest*", "alle", "last", "all", "remaining"]);
            reading.takes.extend(
                taken
                    .next()
                    .or(numbers.first().copied())
                    .map(Take::Coins)
                    .or(everything.then_some(Take::TheRest)),
            );
            reading
                .counts
                .extend(taken.next_back().filter(|_| words.has(LEFT)));
        } else if let (Some(Side::Computer), &[before, taken, after]) = (subject, &numbers[..])
            && clause.contains('=')
            && before.abs_diff(after) == taken.unsigned_abs()
        {
            // As a sum: "Computer: 7 - 2 = 5".
            reading
                .takes
                .push(Take::Coins(before.saturating_sub(after)));
            reading.counts.push(after);
        } else if let ([count], true, false) =
            (&numbers[..], words.has(LEFT), words.has(TAKE) || is_a_rule)
        {
            reading.counts.push(*count);
        } else {
            reading.says_more |= (numbers.is_empty() || words.has(WIN))
                && words.0.iter().any(|word| word.len() > 3)
                && !words.has(TAKE);
        }
        let (wins, loses) = (words.has(WIN), words.has(LOSE));
        // Of somebody with a name of their own, we cannot tell who it is.
        let is_named = subject.is_none() && words.has(&["hat", "has", "gewinnt", "wins"]);
        if wins != loses && !is_named {
            // "Gewonnen!" is said to the player.
            let side = subject.unwrap_or(Side::Player);
            let winner = Some(if wins != words.has(&["nicht", "not"]) {
                side
            } else {
                side.other()
            });
            // What follows the first plain statement is a score or a consolation.
            reading.names_both |= reading
                .winner
                .zip(subject.and(winner))
                .is_some_and(|(a, b)| a != b)
                && words.has(&["gewonnen", "won"]);
            (reading.winner, hinted) = (reading.winner.or(subject.and(winner)), winner);
        }
    }
    reading.winner = reading.winner.or(hinted);
    reading
}

fn subject(words: &Words) -> Option<Side> {
    let mentions = [
        (words.find(COMPUTER), Side::Computer),
        (words.find(PLAYER), Side::Player),
    ];
    let mentioned = mentions.into_iter().filter(|(at, _)| at.is_some());
    mentioned.min_by_key(|&(at, _)| at).map(|(_, side)| side)
}

/// What to type so that `side` begins, the likeliest first; nothing if `reply` does not ask that.
pub fn answers_to_begin(reply: &str, side: Side) -> Vec<String> {
    let lines: Vec<&str> = reply.lines().collect();
    let asks = |line: &&str| Words::of(line).has(BEGIN) || Words::of(line).has(&["wer", "who"]);
    let names_both = |line: &&str| {
        Words::of(line).has(&["computer"])
            && Words::of(line).has(PLAYER)
            && !Words::of(line).has(TAKE)
    };
    let Some(start) = lines
        .iter()
        .rposition(|line| asks(line) && line.contains('?'))
        .or(lines.iter().position(asks))
        .or(lines.iter().rposition(names_both))
    else {
        return Vec::new();
    };
    let question = lines[start..].join("\n");
    let (words, options) = (Words::of(&question), options(&question));
    let offered = match options[..] {
        [first, second, ..] => {
            let computer_first = match (
                first.eq_ignore_ascii_case(&'c'),
                second.eq_ignore_ascii_case(&'c'),
            ) {
                // "Sie" and "you" ask as often as they name a side, so the nouns decide.
                (false, false) => words.find(COMPUTER).is_some_and(|computer| {
                    words
                        .find(&PLAYER[3..])
                        .or(words
                            .find(PLAYER)
                            .filter(|_| !"jy".contains(first.to_ascii_lowercase())))
                        .is_none_or(|player| computer < player)
                }),
                (is_first, _) => is_first,
            };
            Some(if computer_first == (side == Side::Computer) {
                first
            } else {
                second
            })
        }
        _ if words.has(&["wer", "who", "oder", "or"]) => None,
        // A question of yes or no.
        _ => Some(
            match (
                words.has(COMPUTER) == (side == Side::Computer),
                words.has(&["you", "the", "i"]),
            ) {
                (true, true) => 'y',
                (true, false) => 'j',
                (false, _) => 'n',
            },
        ),
    };
    let usual: &[&str] = match side {
        Side::Computer => &["C", "c", "Computer", "computer"],
        Side::Player if words.has(&["player", "who"]) => &["P", "p", "S", "player"],
        Side::Player => &["S", "s", "Spieler", "spieler"],
    };
    offered
        .map(String::from)
        .into_iter()
        .chain(usual.iter().map(|&word| word.into()))
        .collect()
}

/// Whether `reply` ends like "Nochmal? (j/n)".
pub fn offers_a_choice(reply: &str) -> bool {
    options(reply.trim_end().lines().last().unwrap_or_default())
        .iter()
        .any(|option| option.eq_ignore_ascii_case(&'n'))
}

/// Whether `reply` asks again what `question` asked.
pub fn repeats(question: &str, reply: &str) -> bool {
    let last_line = |text: &str| Words::of(text.trim_end().lines().last().unwrap_or_default()).0;
    let words = Words::of(reply);
    last_line(question) == last_line(reply)
        || !words.has(TAKE) && words.has(&["ungueltig*", "ltig*", "falsch*", "invalid", "wrong"])
}

/// The single letters and digits that a question offers, as in `(S/C)` or `1 = Spieler`.
fn options(question: &str) -> Vec<char> {
    let characters: Vec<char> = format!("  {question}  ").chars().collect();
    let mut options = Vec::new();
    for around in characters.windows(5) {
        let &[far_left, left, option, right, far_right] = around else {
            continue;
        };
        let alone =
            option.is_ascii_alphanumeric() && !left.is_alphanumeric() && !right.is_alphanumeric();
        let is_plural = far_left.is_alphabetic() && left == '(';
        let marked = option.is_ascii_digit()
            || "/([".contains(left)
            || "/)]=:".contains(right)
            || (right, far_right) == (' ', '=');
        if alone && marked && !is_plural && !options.contains(&option) {
            options.push(option);
        }
    }
    options
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_and_a_count_are_found_in_many_wordings() {
        for reply in [
            "Ich nehme 2 Münzen.\n(o)(o)\nAuf dem Tisch: 5 Münzen\nWieviele Münzen nehmen Sie? ",
            "SIE NEHMEN 1. ICH NEHME ZWEI, ES BLEIBEN 5.\nWIE VIELE (1-3)? ",
            "Der Computer hat 2 Muenze(n) genommen\nNoch 5 Muenzen. Nimm 1 bis 3: ",
            "You took 3.\nComputer takes 2 coins leaving 5 on the table\nTake 1, 2 or 3: ",
            "2 Münzen wurden vom Computer genommen. Übrig: 5",
            "Spieler: 8 - 1 = 7\nComputer: 7 - 2 = 5\n",
            "I take two.\nCoins left: 5 (of 12)\n> ",
        ] {
            let Reading {
                takes,
                counts,
                winner,
                ..
            } = read(reply);
            assert_eq!(
                (takes, counts, winner),
                (vec![Take::Coins(2)], vec![5], None),
                "{reply}"
            );
        }
    }

    #[test]
    fn a_refusal_is_neither_a_move_nor_a_count() {
        for reply in [
            "Ich kann nur 1 bis 3 nehmen.",
            "Sie können nur noch 2 nehmen!",
            "Wer die letzte nimmt gewinnt",
        ] {
            assert_eq!(
                Reading {
                    says_more: false,
                    ..read(reply)
                },
                Reading::default(),
                "{reply}"
            );
        }
    }

    #[test]
    fn the_winner_is_found_in_many_wordings() {
        for (replies, side) in [
            (
                &[
                    "Ich habe gewonnen!",
                    "Leider verloren.",
                    "You lose",
                    "Gewinner ist:\nComputer",
                    "Ich gewinne. Vielleicht gewinnen Sie morgen.",
                    "Ich nehme die letzte und gewinne",
                ][..],
                Side::Computer,
            ),
            (
                &[
                    "Sie haben gegen den Computer gewonnen",
                    "GEWONNEN!",
                    "You beat me!",
                    "I have lost. You win!",
                ],
                Side::Player,
            ),
        ] {
            replies
                .iter()
                .for_each(|reply| assert_eq!(read(reply).winner, Some(side), "{reply}"));
        }
    }

    #[test]
    fn the_question_says_what_to_answer() {
        for (question, player, computer) in [
            ("Wer beginnt, Spieler oder Computer? (S/C) ", "S", "C"),
            (
                "5 Münze(n) (o)\nwho begins, computer or player? [c/p] ",
                "p",
                "c",
            ),
            ("Wer faengt an?\n1) Computer\n2) Spieler\n> ", "2", "1"),
            ("Möchten Sie beginnen (j/n)? ", "j", "n"),
            ("Wollen Sie, dass der Computer beginnt? (j/n) ", "n", "j"),
            ("Who begins? ", "P", "C"),
            ("Möchten Sie beginnen? ", "j", "n"),
        ] {
            let first = |side| answers_to_begin(question, side).remove(0);
            assert_eq!(
                [first(Side::Player), first(Side::Computer)],
                [player, computer],
                "{question}"
            );
        }
        assert!(answers_to_begin("Wieviele Münzen nehmen Sie? ", Side::Player).is_empty());
    }
}
