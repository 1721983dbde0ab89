//! The students, and whom a label names. Only a number, a login or an id decides that.

use std::collections::{BTreeMap, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::archive::{HandIn, Label, System};
use crate::course::lists::roster::{self, SystemKeys};
use crate::gradebook::loose_id;
use crate::strings::fold;

#[derive(Default)]
pub struct Student {
    pub id: String,
    pub name: String,
    pub keys: SystemKeys,
    team: Option<String>,
}

/// A student is known by their place in `students`.
pub struct Class {
    pub students: Vec<Student>,
    /// A key that several students share finds none of them.
    by_key: HashMap<Key, Vec<usize>>,
    /// The members of each team, by its `bare` name.
    pub teams: BTreeMap<String, Vec<usize>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Number(System, String),
    Login(String),
    Id(String),
}

impl Class {
    pub fn listed(students: Vec<roster::Student>) -> Self {
        Self::new(students.into_iter().map(|student| Student {
            id: student.id,
            name: student.name,
            keys: student.keys,
            team: student.team,
        }))
    }

    /// Without a list, the class is whom the hand-ins name, with their number or login as id.
    pub fn named_by(hand_ins: &[HandIn]) -> Self {
        let mut labels = Vec::from_iter(hand_ins.iter().flat_map(|hand_in| &hand_in.labels));
        labels.retain(|label| label.name.contains(char::is_alphanumeric));
        // Beside a course system's names, a plain one is a stray file's.
        let is_a_systems = |label: &&Label| label.system != System::Plain;
        if labels.iter().any(is_a_systems) {
            labels.retain(is_a_systems);
        }
        Self::new(labels.into_iter().map(Student::named_by))
    }

    fn new(students: impl Iterator<Item = Student>) -> Self {
        let students = Vec::from_iter(students);
        let mut by_key: HashMap<Key, Vec<usize>> = HashMap::new();
        let mut teams: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (place, student) in students.iter().enumerate() {
            for key in student.all_keys() {
                by_key.entry(key).or_default().push(place);
            }
            let team = bare(student.team.as_deref().unwrap_or_default());
            if !team.is_empty() {
                teams.entry(team).or_default().push(place);
            }
        }
        Self {
            students,
            by_key,
            teams,
        }
    }

    /// The student whom a label names.
    pub fn find(&self, label: &Label) -> Option<usize> {
        let name: String = label.name.nfc().collect();
        let by_number = || self.only(Key::Number(label.system, label.number.clone()?));
        match label.system {
            // A team's number is none of a participant, though it may equal one.
            System::Moodle if self.teams.contains_key(&bare(&name)) => None,
            System::Moodle => {
                by_number().filter(|&place| !self.students[place].is_other_team(label))
            }
            System::Canvas => by_number(),
            System::Ilias => by_number().or_else(|| self.by_ilias_login(&name)),
            System::Plain => self.by_id_or_login(&name),
        }
    }

    /// The login is all that follows the last and the first name, so the longest one wins.
    fn by_ilias_login(&self, name: &str) -> Option<usize> {
        let starts = name.match_indices('_').map(|(at, _)| at + 1);
        let mut logins = starts.skip(1).map(|start| &name[start..]);
        let place = logins.find_map(|login| self.by_id_or_login(login))?;
        // A student with another number is another student.
        self.students[place].keys.ilias.is_none().then_some(place)
    }

    fn by_id_or_login(&self, name: &str) -> Option<usize> {
        let by_id = self.only(Key::Id(loose_id(name)));
        by_id.or_else(|| self.only(Key::Login(name.to_lowercase())))
    }

    fn only(&self, key: Key) -> Option<usize> {
        match self.by_key.get(&key)?[..] {
            [place] => Some(place),
            _ => None,
        }
    }
}

impl Student {
    fn named_by(label: &Label) -> Self {
        let number = label.number.clone();
        let mut student = Self {
            id: number.clone().unwrap_or_else(|| label.name.clone()),
            name: label.name.clone(),
            ..Self::default()
        };
        match label.system {
            System::Moodle => student.keys.moodle = number,
            System::Canvas => student.keys.canvas = number,
            System::Ilias => {
                student.keys.ilias = number;
                // The login is certain only where no part has an underscore of its own.
                if let [last, first, login] = label.name.split('_').collect::<Vec<_>>()[..] {
                    student.id = login.to_owned();
                    student.name = format!("{first} {last}");
                }
            }
            System::Plain => student.name.clear(),
        }
        student
    }

    fn all_keys(&self) -> impl Iterator<Item = Key> {
        let login = self.keys.login.as_deref().map(str::to_lowercase);
        let id: String = self.id.nfc().collect();
        let number = |system, number: &Option<String>| Some(Key::Number(system, number.clone()?));
        [
            number(System::Moodle, &self.keys.moodle),
            number(System::Canvas, &self.keys.canvas),
            number(System::Ilias, &self.keys.ilias),
            login.map(Key::Login),
            Some(Key::Id(loose_id(&id))),
        ]
        .into_iter()
        .flatten()
    }

    /// Whether a label with this student's number is that of a team which the list lacks.
    fn is_other_team(&self, label: &Label) -> bool {
        let is_another = |team: &String| !bare(&label.name).starts_with(&bare(team));
        self.team.as_ref().is_some_and(is_another)
            && !have_a_word_in_common(&self.name, &label.name)
    }
}

/// A team's name without what course systems change or drop when they make it a file's name.
pub fn bare(name: &str) -> String {
    let composed: String = name.nfc().collect();
    fold(&composed).replace(|letter: char| !letter.is_alphanumeric(), "")
}

/// An empty name contradicts no other.
pub fn have_a_word_in_common(listed: &str, labelled: &str) -> bool {
    let labelled = bare(labelled);
    let mut words = listed.split([' ', ',', '-']).map(bare);
    listed.is_empty() || words.any(|word| !word.is_empty() && labelled.contains(&word))
}
