use super::*;

const CLEAN: &str = "id,name\n007,Testkonto Äpfel\n0815,Testkonto Soße\n";

fn students(bytes: &[u8]) -> Vec<(String, String)> {
    let students = read(bytes).unwrap_or_else(|error| panic!("{error}: {}", bytes.escape_ascii()));
    students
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
        utf16(CLEAN, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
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
        "NAME ; Matr.-Nr.\n Testkonto\u{a0}Äpfel ; =\"007\"\n \"Testkonto  Soße\";'0815",
        "Nr.;Name;Vorname;Matrikelnummer;Notiz\n1;Äpfel;Testkonto;007;\"a;\nb\"\n2;Soße;Testkonto;0815\n",
        "First name,Last name,Student ID,Full name\nTestkonto,Äpfel,007,x\nTestkonto,Soße,0815,y,\n",
    ] {
        assert_eq!(students(text.as_bytes()), expected());
    }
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
        (b"id,name\n,a\n", "line 2: the id is missing"),
        (b"id,name\n1,a\nSumme\n", "line 3: the name is missing"),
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
            b"x\nID,Matrikelnummer,Name\n1,2,a\n",
            "line 2: both \"ID\" and \"Matrikelnummer\"",
        ),
        (b"id,Vorname\n1,a\n", "line 1: the names are unclear"),
        (
            b"id,name\n1,\xc3\x84\n2,\xc4\n",
            "line 3: this line is not UTF-8",
        ),
        (b"id,name\n1,K\x84se\n", "line 2: the name reads"),
        (
            b"1,a\n2,b\n",
            "line 1: neither here nor further down is a header",
        ),
        (b"id,name\n", "there are no students"),
        (b"PK\x03\x04", "this is a spreadsheet"),
    ] {
        let error = read(bytes).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn an_endless_file_is_refused() {
    assert!(matches!(read(io::repeat(b'x')), Err(Error::TooLarge)));
}
