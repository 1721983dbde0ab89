//! Which hand-in counts for whom: a student's own, or else their team's.

use super::archive::{HandIn, Label, System};
use super::class::{Class, Student, bare, have_a_word_in_common};

pub struct Matching<'a> {
    class: &'a Class,
    hand_ins: &'a [HandIn<'a>],
    /// For each student, the place of their hand-in among all.
    pub hand_in_of: Vec<Option<usize>>,
    /// What the tutor should look at.
    pub doubts: Vec<String>,
}

impl<'a> Matching<'a> {
    pub fn new(class: &'a Class, hand_ins: &'a [HandIn]) -> Self {
        let mut matching = Self {
            class,
            hand_ins,
            hand_in_of: vec![None; class.students.len()],
            doubts: Vec::new(),
        };
        for (place, hand_in) in hand_ins.iter().enumerate() {
            for label in &hand_in.labels {
                matching.give_to_sender(place, label);
            }
        }
        for (team, members) in &class.teams {
            matching.share(team, members);
        }
        if matching.hand_in_of.iter().all(Option::is_none) {
            let key = match hand_ins[0].labels[0].system {
                System::Moodle => {
                    "the participant's number, which only Moodle's grading worksheet has"
                }
                System::Canvas => "the column ID of Canvas's exported gradebook",
                System::Ilias => "the column usr_id, or the login",
                System::Plain => "the id or the login, which must be its folder's or file's name",
            };
            matching
                .doubts
                .push(format!("no hand-in fits the list; one is matched by {key}"));
        }
        matching
    }

    fn give_to_sender(&mut self, place: usize, label: &Label) {
        let Some(sender) = self.class.find(label) else {
            return;
        };
        self.hand_in_of[sender].get_or_insert(place);
        if self.hand_ins[place].is_late {
            self.doubt(sender, "has handed in late");
        }
        let name = &self.class.students[sender].name;
        if label.system == System::Moodle && !have_a_word_in_common(name, &label.name) {
            let path = &self.hand_ins[place].path;
            self.doubt(
                sender,
                &format!("has the number in {path}, but another name"),
            );
        }
    }

    /// A list's group may be a whole tutorial. So it counts as a team only if a hand-in
    /// is named after it, if it comes from Moodle's grading worksheet, or if it is a pair.
    fn share(&mut self, team: &str, members: &[usize]) {
        let named = self
            .hand_ins
            .iter()
            .position(|hand_in| self.is_named_after(hand_in, team));
        let mut sent = Vec::from_iter(members.iter().filter_map(|&member| self.hand_in_of[member]));
        sent.dedup();
        let shared = match (named, &sent[..]) {
            (Some(place), _) | (None, &[place]) => place,
            _ => return,
        };
        let path = &self.hand_ins[shared].path;
        for &member in members {
            if self.hand_in_of[member].is_some() {
                continue;
            }
            if named.is_some() || self.class.students[member].keys.moodle.is_some() {
                self.hand_in_of[member] = Some(shared);
            } else if members.len() == 2 {
                self.hand_in_of[member] = Some(shared);
                self.doubt(
                    member,
                    &format!("shares {path}, since the list makes the two a pair"),
                );
            } else {
                self.doubt(
                    member,
                    &format!("does not share {path}, which is not named after their group"),
                );
            }
        }
    }

    fn is_named_after(&self, hand_in: &HandIn, team: &str) -> bool {
        let label = &hand_in.labels[0];
        match &hand_in.team {
            Some(number) => team.strip_prefix("team").unwrap_or(team) == number,
            // A team may be called 1, and a student's id be 1 too.
            None if label.system == System::Plain && self.class.find(label).is_some() => false,
            None => bare(&label.name) == team,
        }
    }

    fn doubt(&mut self, student: usize, doubt: &str) {
        let Student { id, name, .. } = &self.class.students[student];
        self.doubts.push(format!("{id} {name} {doubt}"));
    }
}
