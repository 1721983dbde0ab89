//! Divides a source's entries into hand-ins.
//!
//! A student chooses the names within a hand-in, so they never say whose it is:
//! the search stops at the first level on which a name is a hand-in's.

use std::collections::{BTreeMap, HashSet};

use super::label::{self, Label, System};
use super::source::Entry;

/// How many folders may stand around the hand-ins.
const MOST_WRAPPERS: usize = 4;

pub struct HandIn<'a> {
    /// Where it stands in the source.
    pub path: String,
    /// At least one. An ILIAS team has one for each member who has uploaded a file.
    pub labels: Vec<Label>,
    /// ILIAS's number of the team.
    pub team: Option<String>,
    pub is_late: bool,
    pub items: Vec<Item<'a>>,
}

pub struct Item<'a> {
    pub entry: &'a Entry,
    /// Its path within the hand-in.
    pub path: String,
}

/// The entries below each name of one folder. A folder's name ends in `/`.
type Level<'a> = BTreeMap<String, Vec<&'a Entry>>;

/// `is_listed` tells whether a label names a student of the list.
pub fn divide<'a>(entries: &'a [Entry], is_listed: &dyn Fn(&Label) -> bool) -> Vec<HandIn<'a>> {
    let mut division = Division {
        is_listed,
        hand_ins: BTreeMap::new(),
    };
    division.search(&Vec::from_iter(entries), 0);
    let mut hand_ins = Vec::from_iter(division.hand_ins.into_values());
    let is_from_ilias = |hand_in: &HandIn| hand_in.labels[0].system == System::Ilias;
    if hand_ins.iter().any(is_from_ilias) {
        hand_ins.retain(|hand_in| !may_be_grade_list(&hand_in.path));
    }
    hand_ins.iter_mut().for_each(restore_names);
    hand_ins
}

struct Division<'a, 'b> {
    is_listed: &'b dyn Fn(&Label) -> bool,
    hand_ins: BTreeMap<Sender, HandIn<'a>>,
}

/// What all entries of one hand-in have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sender {
    IliasTeam(String),
    Labelled {
        system: System,
        name: String,
        number: Option<String>,
    },
    Nobody(usize),
}

impl<'a> Division<'a, '_> {
    fn search(&mut self, entries: &[&'a Entry], depth: usize) {
        let level = level(entries, depth);
        let system = self.system_of(&level, depth);
        let has_wrappers = system.is_none() && self.has_wrappers(&level, depth);
        for (name, entries) in &level {
            if is_outside(name) {
                self.place_each(entries, depth);
                continue;
            }
            let is_wrapper = match system {
                // Those who are in no team have their folders beside the teams'.
                Some(System::Ilias) => name.strip_suffix('/').and_then(label::ilias_team).is_some(),
                Some(_) => false,
                None if level.len() == 1 && holds_folders(entries, depth + 1) => true,
                None => has_wrappers && self.holds_hand_ins(entries, depth + 1),
            };
            if is_wrapper && depth < MOST_WRAPPERS {
                self.search(entries, depth + 1);
                continue;
            }
            let mut systems = system.into_iter().chain([System::Plain]);
            if let Some(label) = systems.find_map(|system| self.read(system, name)) {
                self.place(&label, entries, depth);
            }
        }
    }

    /// The first reading that names a listed student, or else the first.
    fn read(&self, system: System, name: &str) -> Option<Label> {
        let readings = system.readings(name).into_iter();
        readings.min_by_key(|label| !(self.is_listed)(label))
    }

    /// The system that explains most of the names, if any explains one.
    fn system_of(&self, level: &Level, depth: usize) -> Option<System> {
        let explained = |system: &System| {
            let is_hand_in = |(name, entries): &(&String, &Vec<&Entry>)| {
                let label = self.read(*system, name);
                label.is_some_and(|label| self.is_hand_in(&label, entries, depth))
            };
            level.iter().filter(is_hand_in).count()
        };
        // Of equally good systems the last one wins, so the strictest names come last.
        [System::Plain, System::Ilias, System::Canvas, System::Moodle]
            .into_iter()
            .max_by_key(explained)
            .filter(|system| explained(system) > 0)
    }

    fn is_hand_in(&self, label: &Label, entries: &[&Entry], depth: usize) -> bool {
        match label.system {
            System::Moodle => true,
            System::Canvas => {
                (self.is_listed)(label) || !may_be_grade_list(&entries[0].path[depth])
            }
            // An assignment's folder, such as `Blatt_3_WS_2026`, may look like a student's.
            System::Ilias => (self.is_listed)(label) || !self.holds_hand_ins(entries, depth + 1),
            System::Plain => (self.is_listed)(label),
        }
    }

    /// Among many folders, one with a file such as `blatt_3_1_bits.c` is still a student's.
    fn has_wrappers(&self, level: &Level, depth: usize) -> bool {
        let folders = level
            .iter()
            .filter(|(name, _)| name.ends_with('/') && !is_outside(name));
        let holding = folders
            .clone()
            .filter(|(_, entries)| self.holds_hand_ins(entries, depth + 1));
        2 * holding.count() >= folders.count()
    }

    /// Whether hand-ins stand at this depth or further down.
    fn holds_hand_ins(&self, entries: &[&Entry], depth: usize) -> bool {
        let level = level(entries, depth);
        let further_down = |entries: &Vec<&Entry>| self.holds_hand_ins(entries, depth + 1);
        depth <= MOST_WRAPPERS
            && (self.system_of(&level, depth).is_some() || level.values().any(further_down))
    }

    /// An entry that points out of the source is a hand-in of its own, and of nobody.
    fn place_each(&mut self, entries: &[&'a Entry], depth: usize) {
        for &entry in entries {
            let path = entry.path.join("/");
            let hand_in = HandIn {
                path: path.clone(),
                labels: System::Plain.readings(&entry.path[depth]),
                team: None,
                is_late: false,
                items: vec![Item { entry, path }],
            };
            self.hand_ins.insert(Sender::Nobody(entry.index), hand_in);
        }
    }

    fn place(&mut self, label: &Label, entries: &[&'a Entry], depth: usize) {
        let path = &entries[0].path[..=depth];
        let team = match path {
            [.., parent, _] if label.system == System::Ilias => label::ilias_team(parent),
            _ => None,
        };
        let sender = match team {
            Some(team) => Sender::IliasTeam(team.to_owned()),
            None => Sender::Labelled {
                system: label.system,
                name: label.name.clone(),
                number: label.number.clone(),
            },
        };
        let hand_in = self.hand_ins.entry(sender).or_insert_with(|| HandIn {
            path: path[..path.len() - usize::from(team.is_some())].join("/"),
            labels: Vec::new(),
            team: team.map(String::from),
            is_late: false,
            items: Vec::new(),
        });
        let is_same_sender = |known: &Label| known.number == label.number;
        if !hand_in.labels.iter().any(is_same_sender) {
            hand_in.labels.push(label.clone());
        }
        for entry in entries {
            let labelled = entry.path[depth..].join("/");
            hand_in.is_late |= label.marks_as_late(&labelled);
            // What is left of `NAME_1_2_..` must still be a file's name.
            let own = labelled
                .strip_prefix(&label.prefix)
                .filter(|own| !matches!(*own, "" | "." | ".."));
            hand_in.items.push(Item {
                entry,
                path: own.unwrap_or(&labelled).to_owned(),
            });
        }
    }
}

fn level<'a>(entries: &[&'a Entry], depth: usize) -> Level<'a> {
    let mut level = Level::new();
    for entry in entries {
        let name = match entry.path.get(depth..) {
            Some([file]) => file.clone(),
            Some([folder, ..]) => format!("{folder}/"),
            _ => continue,
        };
        level.entry(name).or_default().push(entry);
    }
    level
}

fn is_outside(folder: &str) -> bool {
    matches!(folder, "../" | "/")
}

/// ILIAS adds a workbook with the grades so far, which is named after the assignment.
fn may_be_grade_list(name: &str) -> bool {
    name.ends_with(".xlsx")
}

/// Whether several folders stand at this depth and no file, as with a folder per id.
fn holds_folders(entries: &[&Entry], depth: usize) -> bool {
    let level = level(entries, depth);
    level.len() > 1 && level.keys().all(|name| name.ends_with('/'))
}

/// Undoes the system's renaming, since sources refer to each other by their own names.
fn restore_names(hand_in: &mut HandIn) {
    let system = hand_in.labels[0].system;
    let mut taken: HashSet<String> = hand_in.items.iter().map(|item| item.path.clone()).collect();
    let is_at_the_top = |item: &&mut Item| !item.path.contains('/');
    for item in hand_in.items.iter_mut().filter(is_at_the_top) {
        let own = label::own_name(system, &item.path);
        if own.starts_with(char::is_alphanumeric) && taken.insert(own.clone()) {
            item.path = own;
        }
    }
}
