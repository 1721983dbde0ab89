//! What course systems and tutors call the columns of a class list.

use crate::strings::fold;

/// What a column holds, going by its heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    MatriculationNumber,
    /// The number that the university's administration gave to the course system.
    StudentNumber,
    /// Just "ID", which in Moodle and Canvas is the system's own number.
    PlainId,
    Login,
    GithubLogin,
    Email,
    IliasNumber,
    /// Another system's own number, which means nothing outside that system.
    InternalNumber,
    FullName,
    /// A word such as "Student", which heads the names if no other column does.
    Person,
    FirstName,
    LastName,
    Team,
    Status,
    MaximumGrade,
    /// When the student's grade or feedback last changed in Moodle.
    LastGraded,
    /// Whether Moodle would take another grade for the student.
    CanBeChanged,
    /// The comment that Moodle shows to the student.
    Feedback,
}

impl Heading {
    /// The columns that can give a student's id, the best first.
    pub const IDS: [Self; 6] = [
        Self::MatriculationNumber,
        Self::StudentNumber,
        Self::PlainId,
        Self::Login,
        Self::GithubLogin,
        Self::Email,
    ];
    pub const SYSTEM_NUMBERS: [Self; 2] = [Self::IliasNumber, Self::InternalNumber];
    const NAMES: [Self; 4] = [
        Self::FullName,
        Self::Person,
        Self::FirstName,
        Self::LastName,
    ];

    pub fn of(cell: &str) -> Option<Self> {
        Some(match letters(cell).as_str() {
            "matrikelnummer"
            | "matrikelnr"
            | "matrikel"
            | "matrnr"
            | "matnr"
            | "mtknr"
            | "mnr"
            | "matriculationnumber"
            | "matriculationno"
            | "registrationnumber" => Self::MatriculationNumber,
            "idnummer" | "idnr" | "idnumber" | "studentid" | "studentno" | "studentnumber"
            | "studentidnumber" | "sisuserid" => Self::StudentNumber,
            "id" | "identifier" | "rosteridentifier" => Self::PlainId,
            "login" | "loginid" | "sisloginid" | "username" | "nutzername" | "nutzernamen"
            | "benutzername" | "anmeldename" | "kennung" | "benutzerkennung" | "account" => {
                Self::Login
            }
            "githubusername" => Self::GithubLogin,
            "email" | "emailadresse" | "emailaddress" | "mail" | "mailadresse" => Self::Email,
            "usrid" => Self::IliasNumber,
            "userid" | "githubid" => Self::InternalNumber,
            "name" | "fullname" | "studentname" | "vollstaendigername" | "vorundnachname" => {
                Self::FullName
            }
            "student" | "studierender" | "studierende" | "teilnehmer" | "teilnehmerin"
            | "participant" => Self::Person,
            "vorname" | "vornamen" | "firstname" | "forename" | "givenname"
            | "firstnameofstudent" => Self::FirstName,
            "nachname"
            | "familienname"
            | "familienodernachname"
            | "familyname"
            | "lastname"
            | "surname"
            | "familynameofstudent" => Self::LastName,
            "team" | "teamid" | "teamname" | "gruppe" | "gruppen" | "group" | "groups"
            | "groupname" => Self::Team,
            "status" => Self::Status,
            "bestwertung" | "bestbewertung" | "maximumgrade" => Self::MaximumGrade,
            "zuletztgeaendertbewertung" | "lastmodifiedgrade" => Self::LastGraded,
            "bewertungkanngeaendertwerden" | "gradecanbechanged" => Self::CanBeChanged,
            "feedbackalskommentar" | "feedbackcomments" => Self::Feedback,
            _ => return None,
        })
    }

    pub fn identifies(self) -> bool {
        Self::IDS.contains(&self) || Self::SYSTEM_NUMBERS.contains(&self)
    }

    pub fn is_name(self) -> bool {
        Self::NAMES.contains(&self)
    }
}

/// A heading without its case, blanks and punctuation: "Matr.-Nr." becomes "matrnr".
pub fn letters(heading: &str) -> String {
    fold(heading).replace(|character: char| !character.is_alphanumeric(), "")
}

/// Whether a person who typed `wanted` may have meant `heading`.
pub fn is_meant(heading: &str, wanted: &str) -> bool {
    let heading_letters = letters(heading);
    heading == wanted || (!heading_letters.is_empty() && heading_letters == letters(wanted))
}
