//! Divides a source's entries into hand-ins.
//!
//! All hand-ins stand at one level, below any folders that wrap them. So there are two steps:
//! [`find_level`] says at which depth that is and how its names read, and then each entry
//! joins the hand-in that its name at that depth stands for. A student chooses the names
//! within a hand-in, so the search goes from the top and never looks below that level.

use std::collections::{BTreeMap, HashSet};

use super::renaming;
use super::source::SourceEntry;
use super::tag::{System, Tag, ilias_team};

/// How many folders may stand around the hand-ins.
const MOST_WRAPPERS: usize = 4;
/// The systems with the strictest names come first.
const SYSTEMS: [System; 4] = [System::Moodle, System::Canvas, System::Ilias, System::Plain];

pub struct HandIn<'a> {
    /// Where it stands in the source.
    pub path: String,
    /// There is at least one. An ILIAS team has one for each member who has uploaded a file.
    pub tags: Vec<Tag>,
    /// ILIAS's number of the team.
    pub team: Option<String>,
    pub is_late: bool,
    pub uploads: Vec<Upload<'a>>,
    /// The names of the files that count in place of an older upload.
    pub replaced: Vec<String>,
}

/// One file of a hand-in, as the course system has stored it.
pub struct Upload<'a> {
    pub entry: &'a SourceEntry,
    /// What stands before its own path in the source.
    pub prefix: String,
    /// Its path within the hand-in.
    pub path: String,
}

impl HandIn<'_> {
    pub fn system(&self) -> System {
        self.tags[0].system
    }
}

/// Tells whether a tag names a student of the list.
type IsListed<'a> = &'a dyn Fn(&Tag) -> bool;

/// Where the names of the hand-ins stand, and which system has made them.
#[derive(Clone, Copy)]
struct Level {
    depth: usize,
    system: System,
}

/// The part of an entry's path that says whose it is.
struct Naming {
    depth: usize,
    tag: Tag,
    team: Option<String>,
}

/// What all entries of one hand-in have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sender {
    IliasTeam(String),
    Tagged(System, String, Option<String>),
}

pub fn divide<'a>(entries: &'a [SourceEntry], is_listed: IsListed) -> Vec<HandIn<'a>> {
    let level = find_level(entries, is_listed);
    let mut hand_ins = BTreeMap::new();
    for entry in entries {
        let naming = match level.read(entry, is_listed) {
            _ if is_peer_review(entry, level.depth) => continue,
            Some(naming) => naming,
            None if level.system == System::Ilias && is_workbook(entry) => continue,
            None => Naming::plain(entry, level.depth),
        };
        let hand_in = hand_ins.entry(naming.sender());
        let hand_in = hand_in.or_insert_with(|| naming.begin_hand_in(entry));
        naming.add(entry, hand_in);
    }
    let mut hand_ins = Vec::from_iter(hand_ins.into_values());
    for hand_in in &mut hand_ins {
        if hand_in.system() == System::Ilias {
            renaming::undo_ilias(hand_in);
        }
    }
    hand_ins
}

fn find_level(entries: &[SourceEntry], is_listed: IsListed) -> Level {
    // The name of ILIAS's workbook, such as `Blatt_3_2026_WS.xlsx`, may look like a hand-in's.
    let is_telling = |entry: &&SourceEntry| {
        !entry.escapes() && !is_workbook(entry) && !is_peer_review(entry, MOST_WRAPPERS)
    };
    let entries = Vec::from_iter(entries.iter().filter(is_telling));
    by_known_names(&entries, is_listed).unwrap_or_else(|| by_shape(&entries))
}

/// The highest level with a name that can only be a hand-in's: Moodle's, or a listed student's.
fn by_known_names(entries: &[&SourceEntry], is_listed: IsListed) -> Option<Level> {
    let is_known = |tag: &Tag| tag.system == System::Moodle || is_listed(tag);
    let known_senders = |level: &Level| {
        let namings = entries
            .iter()
            .filter_map(|entry| level.read(entry, is_listed));
        let known = namings.filter(|naming| is_known(&naming.tag));
        HashSet::<_>::from_iter(known.map(|naming| (naming.tag.name, naming.tag.number))).len()
    };
    (0..=MOST_WRAPPERS).find_map(|depth| {
        // Of equally good systems `max_by_key` takes the last, which is to be the strictest.
        let best = Level::all_at(depth).rev().max_by_key(known_senders)?;
        (known_senders(&best) > 0).then_some(best)
    })
}

/// Without a known name, only a folder that holds everything can be a wrapper.
fn by_shape(entries: &[&SourceEntry]) -> Level {
    let plain = |depth| Level {
        depth,
        system: System::Plain,
    };
    for depth in 0..=MOST_WRAPPERS {
        let mut levels = Level::all_at(depth).filter(|level| level.system != System::Plain);
        if let Some(level) = levels.find(|level| level.explains_most(entries)) {
            return level;
        }
        let names = HashSet::<_>::from_iter(entries.iter().map(|entry| name_at(entry, depth)));
        if !names.iter().all(|name| name.ends_with('/')) {
            break;
        } else if names.len() > 1 {
            return plain(depth);
        }
    }
    plain(0)
}

impl Level {
    fn all_at(depth: usize) -> impl DoubleEndedIterator<Item = Self> {
        SYSTEMS
            .into_iter()
            .map(move |system| Self { depth, system })
    }

    /// Of several ways to read a name, one that names a listed student wins.
    fn read(self, entry: &SourceEntry, is_listed: IsListed) -> Option<Naming> {
        // ILIAS puts a team's folder around those of its members.
        let team = ilias_team(entry.path.get(self.depth)?).filter(|_| self.system == System::Ilias);
        let depth = self.depth + usize::from(team.is_some());
        entry.path.get(depth)?;
        let tags = self.system.tags(&name_at(entry, depth)).into_iter();
        Some(Naming {
            depth,
            tag: tags.min_by_key(|tag| !is_listed(tag))?,
            team: team.map(String::from),
        })
    }

    /// A system's own files lie directly in a sender's folder. That tells a
    /// student's `Eins_Test_konto1_301/` from an assignment's `Blatt_3_WS_2026/`.
    fn explains_most(self, entries: &[&SourceEntry]) -> bool {
        let is_explained = |entry: &&&SourceEntry| {
            let naming = self.read(entry, &|_| false);
            naming.is_some_and(|naming| entry.path.len() <= naming.depth + 2)
        };
        2 * entries.iter().filter(is_explained).count() >= entries.len()
    }
}

impl Naming {
    /// For an entry that the level's system does not explain, or that stands above the level.
    fn plain(entry: &SourceEntry, depth: usize) -> Self {
        let depth = depth.min(entry.path.len() - 1);
        Self {
            depth,
            tag: Tag::plain(&name_at(entry, depth)),
            team: None,
        }
    }

    fn sender(&self) -> Sender {
        let Tag {
            system,
            name,
            number,
            ..
        } = self.tag.clone();
        match &self.team {
            Some(team) => Sender::IliasTeam(team.clone()),
            None => Sender::Tagged(system, name, number),
        }
    }

    fn begin_hand_in<'a>(&self, entry: &SourceEntry) -> HandIn<'a> {
        let depth = self.depth - usize::from(self.team.is_some());
        HandIn {
            path: entry.path[..=depth].join("/"),
            tags: Vec::new(),
            team: self.team.clone(),
            is_late: false,
            uploads: Vec::new(),
            replaced: Vec::new(),
        }
    }

    fn add<'a>(self, entry: &'a SourceEntry, hand_in: &mut HandIn<'a>) {
        let tagged = entry.path[self.depth..].join("/");
        let own = tagged.strip_prefix(&self.tag.prefix);
        // What is left of `NAME_1_2_..` must still be a file's name.
        let own = own.filter(|own| !matches!(*own, "" | "." | ".."));
        hand_in.uploads.push(Upload {
            entry,
            prefix: self.tag.prefix.clone(),
            path: own.unwrap_or(&tagged).to_owned(),
        });
        hand_in.is_late |= self.tag.is_late();
        if hand_in.tags.iter().all(|tag| tag.number != self.tag.number) {
            hand_in.tags.push(self.tag);
        }
    }
}

/// A folder's name ends in `/`.
fn name_at(entry: &SourceEntry, depth: usize) -> String {
    let is_folder = depth + 1 < entry.path.len();
    format!("{}{}", entry.path[depth], if is_folder { "/" } else { "" })
}

/// ILIAS adds a workbook with the grades so far.
fn is_workbook(entry: &SourceEntry) -> bool {
    entry
        .path
        .last()
        .is_some_and(|name| name.ends_with(".xlsx"))
}

/// ILIAS adds the files that students have sent to each other, in a folder beside the hand-ins'.
fn is_peer_review(entry: &SourceEntry, depth: usize) -> bool {
    let mut above = entry.path.iter().take(depth + 1);
    above.any(|folder| folder == "Feedback_files")
}
