//! Which hand-in counts for whom: a student's own, or else their team's, or else their partner's.

use std::collections::{HashMap, HashSet};

use super::archive::{HandIn, System, Tag};
use super::roll::Roll;
use super::text;
use crate::course::lists::roster::HandInStage;
use crate::dialogue::Text;

pub struct Ownership<'a> {
    roll: &'a Roll,
    hand_ins: &'a [HandIn<'a>],
    /// The hand-in that counts for each student, in the order of the roll.
    pub holdings: Vec<Option<Holding<'a>>>,
    /// What the tutor should look at.
    pub doubts: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Holding<'a> {
    /// The hand-in's place among all.
    pub place: usize,
    pub hand_in: &'a HandIn<'a>,
    pub tie: Tie<'a>,
}

/// Why a hand-in counts for a student.
#[derive(Clone, Copy)]
pub enum Tie<'a> {
    /// This tag names the student.
    Sender(&'a Tag),
    /// The hand-in is named after the student's team.
    Team,
    /// The hand-in is another student's, who has sent it for both.
    Partner,
}

impl<'a> Ownership<'a> {
    pub fn new(roll: &'a Roll, hand_ins: &'a [HandIn]) -> Self {
        let mut ownership = Self {
            roll,
            hand_ins,
            holdings: vec![None; roll.people.len()],
            doubts: Vec::new(),
        };
        ownership.give_to_senders();
        ownership.give_to_teams();
        for members in roll.teams.values() {
            ownership.give_to_partners(members);
        }
        if ownership.holdings.iter().all(Option::is_none) {
            let key = what_matches(hand_ins[0].system());
            let doubt = format!("no hand-in fits the list; one is matched by {key}");
            ownership.doubts.push(doubt);
        }
        ownership
    }

    /// The hand-ins that count for nobody, each with the reason.
    pub fn unmatched(&self) -> Vec<(&'a HandIn<'a>, Text)> {
        let held = self.holdings.iter().flatten();
        let held = HashSet::<_>::from_iter(held.map(|holding| holding.place));
        let all = self.hand_ins.iter().enumerate();
        let unheld = all.filter(|(place, _)| !held.contains(place));
        unheld
            .map(|(_, hand_in)| (hand_in, self.why_unmatched(&hand_in.tags[0])))
            .collect()
    }

    fn why_unmatched(&self, tag: &Tag) -> Text {
        match (tag.system, self.roll.find(tag)) {
            (System::Moodle, _) if tag.number.is_none() => text::of_no_team(),
            (System::Moodle, _) | (_, None) => text::of_nobody(),
            (_, Some(sender)) => text::second_hand_in(&self.roll.people[sender].id),
        }
    }

    fn give_to_senders(&mut self) {
        let has_participants_numbers = self.has_participants_numbers();
        for (place, hand_in) in self.hand_ins.iter().enumerate() {
            for tag in &hand_in.tags {
                let Some(sender) = self.roll.find(tag) else {
                    continue;
                };
                if tag.system == System::Moodle && !self.roll.people[sender].is_called(&tag.name) {
                    if !has_participants_numbers || self.roll.team_called(&tag.name).is_some() {
                        continue;
                    }
                    let doubt = format!("has the number in {}, but another name", hand_in.path);
                    self.doubt(sender, &doubt);
                }
                self.give(place, sender, Tie::Sender(tag));
            }
        }
    }

    /// Moodle numbers teams apart from participants, and participants anew for each assignment.
    /// So a number alone means something only if most numbers come with the right name.
    fn has_participants_numbers(&self) -> bool {
        let (mut right, mut wrong) = (0, 0);
        let tags = self.hand_ins.iter().map(|hand_in| &hand_in.tags[0]);
        for tag in tags.filter(|tag| tag.system == System::Moodle) {
            match self.roll.find(tag) {
                Some(sender) if self.roll.people[sender].is_called(&tag.name) => right += 1,
                Some(_) => wrong += 1,
                None => {}
            }
        }
        right > wrong
    }

    /// A team that several hand-ins are named after gets none of them.
    fn give_to_teams(&mut self) {
        let mut named: HashMap<&str, Vec<usize>> = HashMap::new();
        for (place, hand_in) in self.hand_ins.iter().enumerate() {
            if let Some(team) = self.team_of(hand_in) {
                named.entry(team).or_default().push(place);
            }
        }
        for (team, places) in named {
            if let [place] = places[..] {
                for &member in &self.roll.teams[team] {
                    self.give(place, member, Tie::Team);
                }
            }
        }
    }

    fn team_of(&self, hand_in: &HandIn) -> Option<&'a str> {
        let (roll, tag) = (self.roll, &hand_in.tags[0]);
        if let Some(number) = &hand_in.team {
            return roll
                .team_called(number)
                .or(roll.team_called(&format!("Team {number}")));
        }
        let sender = roll.find(tag).map(|sender| &roll.people[sender]);
        let is_one_students = match tag.system {
            // Moodle's group of those who are in no team has no number, in any language.
            System::Moodle => {
                tag.number.is_none() || sender.is_some_and(|sender| sender.is_called(&tag.name))
            }
            // Canvas gives a team's hand-in the number of one of its members.
            System::Canvas => false,
            // A team may be called 1, and a student's id be 1 too.
            System::Ilias | System::Plain => sender.is_some(),
        };
        roll.team_called(&tag.name).filter(|_| !is_one_students)
    }

    /// A list's group may be a whole tutorial. So one student's own hand-in counts for another only
    /// if it bears the team's name too, or if the two are a pair. The list may rule out either.
    fn give_to_partners(&mut self, members: &[usize]) {
        let mut sent = members
            .iter()
            .filter_map(|&member| Some((member, self.holdings[member]?)));
        let Some((sender, holding)) = sent.next() else {
            return;
        };
        if sent.any(|(_, other)| other.place != holding.place) {
            return;
        }
        let HandIn { path, tags, .. } = holding.hand_in;
        let bears_team = self.roll.people[sender].has_team_in(&tags[0].name);
        let is_for_all = bears_team || members.len() == 2;
        let mut without = members.to_vec();
        without.retain(|&member| self.holdings[member].is_none());
        let (partners, left_out): (Vec<_>, Vec<_>) = without.into_iter().partition(|&member| {
            is_for_all && self.roll.people[member].status.stage != Some(HandInStage::Nothing)
        });
        for member in partners {
            self.give(holding.place, member, Tie::Partner);
            if !bears_team {
                let doubt = format!("shares {path}, since the list makes the two a pair");
                self.doubt(member, &doubt);
            }
        }
        if !left_out.is_empty() {
            let more = left_out.len();
            let doubt = format!(
                "has handed in {path}, which does not count for {more} more of their group"
            );
            self.doubt(sender, &doubt);
        }
    }

    /// A student keeps the first hand-in that they are given.
    fn give(&mut self, place: usize, student: usize, tie: Tie<'a>) {
        let hand_in = &self.hand_ins[place];
        self.holdings[student].get_or_insert(Holding {
            place,
            hand_in,
            tie,
        });
    }

    fn doubt(&mut self, student: usize, doubt: &str) {
        let student = self.roll.people[student].shown();
        self.doubts.push(format!("{student} {doubt}"));
    }
}

fn what_matches(system: System) -> &'static str {
    match system {
        System::Moodle => {
            "the number and name, or the team, in this assignment's grading worksheet"
        }
        System::Canvas => "the column ID of Canvas's exported gradebook",
        System::Ilias => "the column usr_id, or the login",
        System::Plain => "the id or the login, which must be its folder's or file's name",
    }
}

#[cfg(test)]
mod tests;
