//! How each course system names a hand-in. docs/hand-ins.md has examples, and the sources.

use crate::strings::fold;

/// A way to name hand-ins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum System {
    Moodle,
    Canvas,
    Ilias,
    /// A folder or a file that is named by an id or a team.
    Plain,
}

/// What the name of a file or folder says about its sender.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub system: System,
    /// The student's or the team's name. With ILIAS it ends in the login.
    pub name: String,
    /// The system's own number of the student. With a Moodle team it is the team's.
    pub number: Option<String>,
    /// All that stands before the name of the student's own file.
    pub prefix: String,
}

impl System {
    /// The ways to read a file's name, or a folder's with a `/` at its end, the likeliest first.
    pub fn readings(self, name: &str) -> Vec<Label> {
        match self {
            Self::Moodle => Vec::from_iter(moodle(name)),
            Self::Canvas => canvas(name),
            Self::Ilias => Vec::from_iter(ilias(name)),
            Self::Plain => vec![plain(name)],
        }
    }
}

impl Label {
    /// `path` is that of one of the sender's files, from this label on.
    pub fn marks_as_late(&self, path: &str) -> bool {
        match self.system {
            System::Canvas => self.prefix.contains("_LATE_"),
            System::Ilias => without_late_mark(&path[self.prefix.len()..]).is_some(),
            System::Moodle | System::Plain => false,
        }
    }
}

/// `NAME_NUMBER_assignsubmission_PLUGIN`, and then `/`, `_/` or `_FILE`.
/// The team of those who are in no group has no number.
fn moodle(name: &str) -> Option<Label> {
    let (sender, rest) = name.split_once("_assignsubmission_")?;
    let own_file = match name.ends_with('/') {
        true => "",
        false => rest.split_once('_')?.1,
    };
    let numbered = sender.rsplit_once('_').filter(|(_, last)| is_number(last));
    Some(Label {
        system: System::Moodle,
        name: numbered.map_or(sender, |(name, _)| name).to_owned(),
        number: numbered.map(|(_, number)| number.to_owned()),
        prefix: name.strip_suffix(own_file)?.to_owned(),
    })
}

/// `NAME_USER_ATTACHMENT_FILE`, with `LATE` before the user if it was late.
/// A typed text or a link has no attachment.
fn canvas(name: &str) -> Vec<Label> {
    let parts: Vec<&str> = name.split('_').collect();
    let may_be_user = |&at: &usize| match parts[at..] {
        [user, "text.html" | "link.html"] => is_number(user),
        [user, attachment, _, ..] => is_number(user) && is_number(attachment),
        _ => false,
    };
    let label = |user: usize| {
        let is_late = parts[user - 1] == "LATE";
        let own_file = (user + 2).min(parts.len() - 1);
        Label {
            system: System::Canvas,
            name: parts[..user - usize::from(is_late)].join("_"),
            number: Some(parts[user].to_owned()),
            prefix: format!("{}_", parts[..own_file].join("_")),
        }
    };
    // Canvas removes numbers from within a name, but leaves one at its end, as in `team_1`.
    match (1..parts.len()).find(may_be_user) {
        Some(first) if !name.ends_with('/') => {
            (first..=first + 1).filter(may_be_user).map(label).collect()
        }
        _ => Vec::new(),
    }
}

/// `LAST_FIRST_LOGIN_NUMBER/`, where each of the first three may hold further underscores.
fn ilias(name: &str) -> Option<Label> {
    let (sender, number) = name.strip_suffix('/')?.rsplit_once('_')?;
    let fits = is_number(number) && sender.split('_').count() >= 3;
    fits.then(|| Label {
        system: System::Ilias,
        name: sender.to_owned(),
        number: Some(number.to_owned()),
        prefix: name.to_owned(),
    })
}

/// `ID/` or `ID.EXTENSION`. The id may be an e-mail address, and so hold dots itself.
fn plain(name: &str) -> Label {
    let folder = name.strip_suffix('/');
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let twice = [".c", ".cpp", ".java", ".py", ".pas", ".tar"];
    let stem = twice
        .iter()
        .find_map(|end| stem.strip_suffix(end))
        .unwrap_or(stem);
    Label {
        system: System::Plain,
        name: folder.unwrap_or(stem).to_owned(),
        number: None,
        prefix: folder.map_or("", |_| name).to_owned(),
    }
}

/// The number of ILIAS's folder `Team 12`.
pub fn ilias_team(folder: &str) -> Option<&str> {
    let number = folder.strip_prefix("Team")?.trim_start_matches([' ', '_']);
    is_number(number).then_some(number)
}

/// A file's name as the student chose it, before the system marked it as late or repeated.
pub fn own_name(system: System, name: &str) -> String {
    match system {
        System::Canvas => without_counter(name),
        System::Ilias => without_late_mark(name),
        System::Moodle | System::Plain => None,
    }
    .unwrap_or_else(|| name.to_owned())
}

/// Canvas calls the second upload of `util.h` `util-1.h`.
fn without_counter(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let (stem, counter) = stem.rsplit_once('-')?;
    is_number(counter).then(|| format!("{stem}.{extension}"))
}

/// ILIAS puts its words for a late submission and " - " before a name.
fn without_late_mark(name: &str) -> Option<String> {
    let (mark, own) = name.split_once(" - ").or(name.split_once("_-_"))?;
    let is_late = ["late", "spaet"]
        .iter()
        .any(|word| fold(mark).contains(word));
    is_late.then(|| own.to_owned())
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
