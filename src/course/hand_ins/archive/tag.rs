//! How each course system names a hand-in. docs/hand-ins.md has examples, and the sources.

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
pub struct Tag {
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
    pub fn tags(self, name: &str) -> Vec<Tag> {
        match self {
            Self::Moodle => Vec::from_iter(moodle(name)),
            Self::Canvas if name.ends_with('/') => Vec::new(),
            Self::Canvas => anonymous_canvas(name).map_or_else(|| canvas(name), |tag| vec![tag]),
            Self::Ilias => Vec::from_iter(ilias(name)),
            Self::Plain => vec![Tag::plain(name)],
        }
    }
}

impl Tag {
    /// `ID/` or `ID.EXTENSION`. The id may be an e-mail address, and so hold dots itself.
    pub fn plain(name: &str) -> Self {
        let folder = name.strip_suffix('/');
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let twice = [".c", ".cpp", ".java", ".py", ".pas", ".tar"];
        let inner = twice.iter().find_map(|end| stem.strip_suffix(end));
        Self {
            system: System::Plain,
            name: folder.or(inner).unwrap_or(stem).to_owned(),
            number: None,
            prefix: folder.map_or("", |_| name).to_owned(),
        }
    }

    pub fn is_late(&self) -> bool {
        self.system == System::Canvas && self.prefix.split('_').any(|part| part == "LATE")
    }
}

/// `NAME_NUMBER_assignsubmission_PLUGIN`, and then `/`, `_/` or `_FILE`.
/// The group of those who are in no team has no number.
fn moodle(name: &str) -> Option<Tag> {
    let (sender, rest) = name.split_once("_assignsubmission_")?;
    let own_file = match name.ends_with('/') {
        true => "",
        false => rest.split_once('_')?.1,
    };
    let numbered = sender.rsplit_once('_').filter(|(_, last)| is_number(last));
    Some(Tag {
        system: System::Moodle,
        name: numbered.map_or(sender, |(name, _)| name).to_owned(),
        number: numbered.map(|(_, number)| number.to_owned()),
        prefix: name.strip_suffix(own_file)?.to_owned(),
    })
}

/// `NAME_USER_ATTACHMENT_FILE`, with `LATE` before the user if it was late.
/// A typed text or a link has no attachment.
fn canvas(name: &str) -> Vec<Tag> {
    let parts: Vec<&str> = name.split('_').collect();
    let may_be_user = |&at: &usize| is_number(parts[at]) && follows_a_user(&parts[at + 1..]);
    let tag = |user: usize| {
        let is_late = parts[user - 1] == "LATE";
        Tag {
            system: System::Canvas,
            name: parts[..user - usize::from(is_late)].join("_"),
            number: Some(parts[user].to_owned()),
            prefix: canvas_prefix(&parts, user),
        }
    };
    // Canvas removes numbers from within a name, but leaves one at its end, as in `team_1`.
    let first = (1..parts.len()).find(may_be_user);
    let users = first.into_iter().flat_map(|first| [first, first + 1]);
    users.filter(may_be_user).map(tag).collect()
}

/// `anon_ID_ATTACHMENT_FILE`, with `LATE` in front if it was late. The id is no user's.
fn anonymous_canvas(name: &str) -> Option<Tag> {
    let parts: Vec<&str> = name.split('_').collect();
    let id = match parts[..] {
        ["anon", _, ..] => 1,
        ["LATE", "anon", _, ..] => 2,
        _ => return None,
    };
    follows_a_user(&parts[id + 1..]).then(|| Tag {
        system: System::Canvas,
        name: format!("anon_{}", parts[id]),
        number: None,
        prefix: canvas_prefix(&parts, id),
    })
}

fn follows_a_user(parts: &[&str]) -> bool {
    match parts {
        ["text.html" | "link.html"] => true,
        [attachment, _, ..] => is_number(attachment),
        _ => false,
    }
}

fn canvas_prefix(parts: &[&str], user: usize) -> String {
    let own_file = (user + 2).min(parts.len() - 1);
    format!("{}_", parts[..own_file].join("_"))
}

/// `LAST_FIRST_LOGIN_NUMBER/`, where each of the first three may hold further underscores.
fn ilias(name: &str) -> Option<Tag> {
    let (sender, number) = name.strip_suffix('/')?.rsplit_once('_')?;
    let fits = is_number(number) && sender.split('_').count() >= 3;
    fits.then(|| Tag {
        system: System::Ilias,
        name: sender.to_owned(),
        number: Some(number.to_owned()),
        prefix: name.to_owned(),
    })
}

/// The number of ILIAS's folder `Team 12`.
pub fn ilias_team(folder: &str) -> Option<&str> {
    let number = folder.strip_prefix("Team")?.trim_start_matches([' ', '_']);
    is_number(number).then_some(number)
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
