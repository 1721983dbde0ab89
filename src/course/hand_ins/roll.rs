//! The students, and whom a tag names. Only a number, a login or an id decides that.

use std::collections::{BTreeMap, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::archive::{HandIn, System, Tag};
use crate::course::lists::roster::{HandInStatus, Student, SystemKeys};
use crate::gradebook::loose_id;
use crate::strings::fold;

#[derive(Default)]
pub struct Person {
    pub id: String,
    pub name: String,
    pub keys: SystemKeys,
    pub status: HandInStatus,
    pub team: Option<String>,
}

/// A student is known by their place in `people`.
pub struct Roll {
    pub people: Vec<Person>,
    /// A handle that several students share finds none of them.
    by_handle: HashMap<Handle, Vec<usize>>,
    /// The members of each team, by its name.
    pub teams: BTreeMap<String, Vec<usize>>,
    teams_by_bare_name: HashMap<String, Vec<String>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Handle {
    Number(System, String),
    Login(String),
    Id(String),
}

impl Roll {
    pub fn listed(students: Vec<Student>) -> Self {
        let person = |student: Student| Person {
            id: student.id,
            name: student.name,
            keys: student.keys,
            status: student.status,
            team: student.team,
        };
        Self::new(students.into_iter().map(person).collect())
    }

    /// Without a list, the students are those whom the hand-ins name.
    pub fn named_by(hand_ins: &[HandIn]) -> Self {
        let mut tags = Vec::from_iter(hand_ins.iter().flat_map(|hand_in| &hand_in.tags));
        tags.retain(|tag| tag.name.contains(char::is_alphanumeric));
        // Beside a course system's names, a plain one is a stray file's.
        let is_a_systems = |tag: &&Tag| tag.system != System::Plain;
        if tags.iter().any(is_a_systems) {
            tags.retain(is_a_systems);
        }
        tags.retain(|tag| tag.system != System::Moodle || tag.number.is_some());
        Self::new(tags.into_iter().map(Person::named_by).collect())
    }

    fn new(people: Vec<Person>) -> Self {
        let mut by_handle: HashMap<Handle, Vec<usize>> = HashMap::new();
        let mut teams: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (place, person) in people.iter().enumerate() {
            for handle in person.handles() {
                by_handle.entry(handle).or_default().push(place);
            }
            if let Some(team) = &person.team {
                teams.entry(fold(team)).or_default().push(place);
            }
        }
        let mut teams_by_bare_name: HashMap<String, Vec<String>> = HashMap::new();
        for team in teams.keys() {
            let alike = teams_by_bare_name.entry(bare(team)).or_default();
            alike.push(team.clone());
        }
        Self {
            people,
            by_handle,
            teams,
            teams_by_bare_name,
        }
    }

    /// The student whom a tag names, if its number is a student's at all.
    pub fn find(&self, tag: &Tag) -> Option<usize> {
        let name: String = tag.name.nfc().collect();
        let by_number = || self.only(Handle::Number(tag.system, tag.number.clone()?));
        match tag.system {
            System::Canvas if tag.number.is_none() => self.by_id_or_login(&name),
            System::Moodle | System::Canvas => by_number(),
            System::Ilias => by_number().or_else(|| self.by_ilias_login(&name)),
            System::Plain => self.by_id_or_login(&name),
        }
    }

    pub fn with_id(&self, id: &str) -> Option<usize> {
        self.only(Handle::Id(loose_id(id)))
    }

    /// The one team that a file's name stands for.
    pub fn team_called(&self, name: &str) -> Option<&str> {
        let mut alike = Vec::from_iter(self.teams_by_bare_name.get(&bare(name))?);
        if alike.len() > 1 {
            // Dots and dashes survive in a file's name, and tell `Team 1.2` from `Team 12`.
            let kept = |name: &str| reduced(name, &['.', '-']);
            alike.retain(|team| kept(team) == kept(name));
        }
        match alike[..] {
            [team] => Some(team),
            _ => None,
        }
    }

    /// The login is all that follows the last and the first name, so the longest one wins.
    fn by_ilias_login(&self, name: &str) -> Option<usize> {
        let starts = name.match_indices('_').map(|(at, _)| at + 1);
        let mut logins = starts.skip(1).map(|start| &name[start..]);
        let place = logins.find_map(|login| self.by_id_or_login(login))?;
        // A student with another number is another student.
        self.people[place].keys.ilias.is_none().then_some(place)
    }

    fn by_id_or_login(&self, name: &str) -> Option<usize> {
        let by_login = || self.only(Handle::Login(name.to_lowercase()));
        self.with_id(name).or_else(by_login)
    }

    fn only(&self, handle: Handle) -> Option<usize> {
        match self.by_handle.get(&handle)?[..] {
            [place] => Some(place),
            _ => None,
        }
    }
}

impl Person {
    /// The id is the tag's number or login.
    fn named_by(tag: &Tag) -> Self {
        let number = tag.number.clone();
        let mut person = Self {
            id: number.clone().unwrap_or_else(|| tag.name.clone()),
            name: tag.name.clone(),
            ..Self::default()
        };
        match tag.system {
            System::Moodle => person.keys.moodle = number,
            System::Canvas => person.keys.canvas = number,
            System::Ilias => {
                person.keys.ilias = number;
                // The login is certain only where no part has an underscore of its own.
                if let [last, first, login] = tag.name.split('_').collect::<Vec<_>>()[..] {
                    person.id = login.to_owned();
                    person.name = format!("{first} {last}");
                }
            }
            System::Plain => person.name.clear(),
        }
        person
    }

    fn handles(&self) -> impl Iterator<Item = Handle> {
        let login = self.keys.login.as_deref().map(str::to_lowercase);
        let id: String = self.id.nfc().collect();
        let number =
            |system, number: &Option<String>| Some(Handle::Number(system, number.clone()?));
        [
            number(System::Moodle, &self.keys.moodle),
            number(System::Canvas, &self.keys.canvas),
            number(System::Ilias, &self.keys.ilias),
            login.map(Handle::Login),
            Some(Handle::Id(loose_id(&id))),
        ]
        .into_iter()
        .flatten()
    }

    /// Whether Moodle would write `name` before this student's own number.
    pub fn is_called(&self, name: &str) -> bool {
        let sorted_words = |name: &str| {
            let mut words = Vec::from_iter(name.split([' ', ',', '_']).map(bare));
            words.retain(|word| !word.is_empty());
            words.sort();
            words
        };
        let is_anonymous = ["participant", "teilnehmerin"].contains(&bare(name).as_str());
        is_anonymous || sorted_words(name) == sorted_words(&self.name) || self.has_team_in(name)
    }

    /// Before version 4.1, Moodle names a team's hand-in `TEAM-STUDENT`, with the student's number.
    pub fn has_team_in(&self, name: &str) -> bool {
        let fits = |team: &String| bare(name) == bare(team) + &bare(&self.name);
        self.team.as_ref().is_some_and(fits)
    }

    /// The id and the name, as the summary shows them.
    pub fn shown(&self) -> String {
        format!("{} {}", self.id, self.name).trim_end().to_owned()
    }
}

/// A name without what course systems change or drop when they make it a file's name.
fn bare(name: &str) -> String {
    reduced(name, &[])
}

fn reduced(name: &str, kept: &[char]) -> String {
    // Moodle writes `&amp;` for an ampersand, and then drops the `&` from a file's name.
    let composed = String::from_iter(name.nfc()).replace("amp;", "");
    let is_dropped = |letter: char| !letter.is_alphanumeric() && !kept.contains(&letter);
    fold(&composed).replace(is_dropped, "")
}
