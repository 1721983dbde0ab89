mod filling;
mod workbooks;

use std::io;

use unicode_normalization::UnicodeNormalization;

use super::*;

const CLEAN: &str = "id,name\n007,Testkonto Äpfel\n0815,Testkonto Soße\n";

fn students(bytes: &[u8]) -> Vec<(String, String)> {
    let list =
        read(bytes, None).unwrap_or_else(|error| panic!("{error}: {}", bytes.escape_ascii()));
    list.students
        .into_iter()
        .map(|student| (student.id, student.name))
        .collect()
}

fn expected() -> Vec<(String, String)> {
    vec![
        ("007".into(), "Testkonto Äpfel".into()),
        ("0815".into(), "Testkonto Soße".into()),
    ]
}

#[test]
fn every_encoding_gives_the_same_students() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{CLEAN}");
    for bytes in [
        CLEAN.into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into_owned(),
        CLEAN.nfd().collect::<String>().into(),
    ] {
        assert_eq!(students(&bytes), expected());
    }
}

#[test]
fn every_layout_gives_the_same_students() {
    for text in [
        &CLEAN.replace(',', ";").replace('\n', "\r\n"),
        &CLEAN.replace(',', "\t").replace('\n', "\r"),
        &format!("sep=;\n{}", CLEAN.replace(',', ";")),
        &format!("Blatt 3; Gruppe \"B\"\n\n,,\n{CLEAN}\n,\n"),
        &CLEAN.replace("0815", "id,name\n0815"),
        &CLEAN.replace("\n0", "\n#0"),
        "id,name\n\u{202a}007\u{202c},\u{200e}Testkonto Äpfel\n0815\u{200f},Test\u{ad}konto Soße",
        "NAME ; Matr.-Nr.\n Testkonto\u{a0}Äpfel ; =\"007\"\n \"Testkonto  Soße\";'0815",
        "Nr.;Name;Vorname;Matrikelnummer;Notiz\n1;Äpfel;Testkonto;007;\"a;\nb\"\n2;Soße;Testkonto;0815\n",
        "First name,Last name,Student ID,Full name\nTestkonto,Äpfel,007,x\nTestkonto,Soße,0815,y,\n",
    ] {
        assert_eq!(students(text.as_bytes()), expected());
    }
}

#[test]
fn each_systems_list_gives_the_same_students() {
    for text in [
        "Identifier,\"Full name\",\"ID number\",\"Email address\",Grade\nParticipant 1,Testkonto Äpfel,007,a@example.org,\nParticipant 2,Testkonto Soße,0815,b@example.org,\nParticipant 3,Tutorkonto,,,",
        "Klausur;;\nstartHISsheet;;endHISsheet\nmtknr;vorname;nachname\n007;Testkonto;Äpfel\n0815;Testkonto;Soße\nendHISsheet;;",
        "Student,ID,SIS User ID,SIS Login ID\n  Points Possible,,,\nTestkonto Äpfel,1,007,a\nTestkonto Soße,2,0815,b\n\"Student, Test\",3,,ff",
        "Student,ID,SIS User ID,SIS Login ID\nTestkonto Äpfel,1,,007\nTestkonto Soße,2,,0815\n\"Student, Test\",3,,ff",
        "usr_id,E-Mail,login,firstname,lastname\n1,a@example.org,007,Testkonto,Äpfel\n2,b@example.org,0815,Testkonto,Soße",
        "Login;Name;REGISTRATION_NUMBER\na;Testkonto Äpfel;007\nb;Testkonto Soße;0815",
        &format!("{CLEAN}Summe,2\nAnzahl: 2,Personen\nErstellt am 1.1.2027,\nEnde,"),
    ] {
        assert_eq!(students(text.as_bytes()), expected());
    }
}

#[test]
fn ilias_has_the_login_inside_the_name() {
    let list = "Teilnehmer\nName;1 - Status\nTutorkonto;\nEins, Testkonto [konto1];Bestanden\n";
    assert_eq!(
        students(list.as_bytes()),
        [("konto1".into(), "Eins, Testkonto".into())]
    );
}

#[test]
fn one_name_with_brackets_does_not_make_a_list_of_logins() {
    let list = "Name;E-Mail\nEins, Konto [Tutor];a@example.org\nb;b@example.org\nc;c@example.org";
    let first = ("a@example.org".into(), "Eins, Konto [Tutor]".into());
    assert_eq!(students(list.as_bytes())[0], first);
}

#[test]
fn the_import_says_what_it_took_and_left() {
    let list = read(&b"Nr,Name,Platz\n1,,a\n,Tutorkonto,b\n"[..], Some("nr")).unwrap();
    assert_eq!(
        (list.students[0].id.as_str(), list.students[0].name.as_str()),
        ("1", "")
    );
    assert_eq!(
        list.remarks,
        [
            "ids from \"Nr\", names from \"Name\"",
            "skipped line 3, which has no id: \"Tutorkonto\""
        ]
    );
}

#[test]
fn an_ambiguous_list_is_refused_with_its_line_and_the_cause() {
    for (bytes, message) in [
        (
            &b"id,name\n1,a\n\n\n2,b\n\n1,c\n"[..],
            "line 7: the id 1 is already on line 2",
        ),
        (
            b"id,name\r\n01,a\r\n1,b\r\n",
            "line 3: the id 1 is already on line 2",
        ),
        (b"id,name\n1,a, b\n", "line 2: it has more cells"),
        (b"id,name\n,a\n", "line 1: no column holds"),
        (
            b"usr_id,Name\n301,a\n",
            "line 1: no column holds a matriculation number, a login or an e-mail address; the columns are \"usr_id\", \"Name\", and --id-column",
        ),
        (
            b"Identifier,Full name\nParticipant 1,a\n",
            "line 1: no column holds",
        ),
        (
            b"id;name\n1,00E+05;a\n",
            "line 2: the id \"1,00E+05\" was formatted as a number",
        ),
        (b"id,name\n=1+1,a\n", "line 2: \"=1+1\" is not an id"),
        (b"id,name\n1,a\x1b[2J\n", "line 2: the name \"a?[2J\" holds"),
        (
            b"id,name,note\n1,a,\"x\n2,b,y\n",
            "line 2: a quotation mark is never closed",
        ),
        (
            b"x\nMatr.-Nr.,Matrikelnummer,Name\n1,2,a\n",
            "line 2: both \"Matr.-Nr.\" and \"Matrikelnummer\"",
        ),
        (b"id,Vorname\n1,a\n", "line 1: the names are unclear"),
        (
            b"\xef\xbb\xbfid,name\n1,\xc3\x84\n2,\xc4\n",
            "line 3: this line is not UTF-8",
        ),
        (
            b"1,a\n2,b\n",
            "line 1: neither here nor further down is a header",
        ),
        (b"id,name\n", "there are no students"),
        (b"PK\x03\x04", "this is a spreadsheet"),
    ] {
        let error = read(bytes, None).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn an_endless_file_is_refused() {
    assert!(matches!(
        read(io::repeat(b'x'), None),
        Err(Error::TooLarge(_))
    ));
}

#[test]
fn a_student_keeps_the_systems_own_keys_and_the_team() {
    let keys = |moodle: &str, canvas: &str, ilias: &str, login: &str| {
        let some = |key: &str| (!key.is_empty()).then(|| key.to_owned());
        SystemKeys {
            moodle: some(moodle),
            canvas: some(canvas),
            ilias: some(ilias),
            login: some(login),
        }
    };
    for (text, expected, team) in [
        (
            "ID,Vollständiger Name,Matrikelnummer,Gruppe\nTeilnehmer/in7001,a,007,Paar 1",
            keys("7001", "", "", ""),
            Some("Paar 1"),
        ),
        (
            "Identifier,Full name,ID number,Group,Team\nParticipant 7001,a,007,Di,B",
            keys("7001", "", "", ""),
            Some("B"),
        ),
        (
            "Student,ID,SIS User ID,SIS Login ID,Section\na,501,007,konto1,Di",
            keys("", "501", "", "konto1"),
            None,
        ),
        (
            "Student,ID,Section\na,007,Di",
            keys("", "007", "", ""),
            None,
        ),
        (
            "usr_id,login,lastname,firstname\n301,007,a,b",
            keys("", "", "301", "007"),
            None,
        ),
        (
            "Name;1 - Status\nEins, Testkonto [007];Bestanden",
            keys("", "", "", "007"),
            None,
        ),
        ("id,name\n007,a", keys("", "", "", ""), None),
    ] {
        let student = read(text.as_bytes(), None).unwrap().students.remove(0);
        assert_eq!(student.id, "007", "{text}");
        assert_eq!(student.keys, expected, "{text}");
        assert_eq!(student.team.as_deref(), team, "{text}");
    }
}

#[test]
fn addresses_and_ids_that_only_resemble_a_date_are_taken() {
    for id in [
        "o'konto@example.org",
        "jürgen&co@example.org",
        "jan-01",
        "12-3",
        "2020-1234",
    ] {
        assert_eq!(students(format!("id,name\n{id},a").as_bytes())[0].0, id);
    }
    assert_eq!(students(b"id,name\n'Jan-20,a")[0].0, "Jan-20");
}

#[test]
fn a_single_name_in_windows_1252_is_read_as_that() {
    for name in [
        "Müller",
        "Öz",
        "Weiß",
        "René",
        "Çelik",
        "Søren",
        "Muñoz",
        "Zoë",
        "Šimon",
        "D’Angelo",
        "João",
        "Åsa",
    ] {
        let list = format!("id;name\r\n1;Testkonto {name}\r\n");
        let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(&list);
        assert_eq!(students(&bytes)[0].1, format!("Testkonto {name}"));
    }
}

#[test]
fn an_address_stands_in_for_a_missing_id() {
    let list = "Name,ID-Nummer,E-Mail\na,007,a@example.org\n,,b@example.org\nc,,-";
    let ids = Vec::from_iter(students(list.as_bytes()).into_iter().map(|(id, _)| id));
    assert_eq!(ids, ["007", "b@example.org"]);
}

#[test]
fn an_anonymous_worksheet_is_read_in_either_language() {
    for (heading, id) in [("Identifier", "Participant 73"), ("ID", "Teilnehmer/in73")] {
        let list = format!("{heading},Status\n{id},x\n");
        let student = &read(list.as_bytes(), Some(heading)).unwrap().students[0];
        assert_eq!(student.id, id);
        assert_eq!(student.keys.moodle.as_deref(), Some("73"));
    }
}
