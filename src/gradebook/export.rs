//! Tokens and results as CSV.

use std::io::{self, Write};

use csv::{Terminator, WriterBuilder};

use super::{Issued, Standing};

pub fn tokens(issued: &[Issued], out: impl Write) -> io::Result<()> {
    let rows = issued
        .iter()
        .map(|Issued { id, name, token }| [id.clone(), as_text(name), token.reveal().to_owned()]);
    write(&WriterBuilder::new(), ["id", "name", "token"], rows, out)
}

/// A German Excel splits at semicolons, and reads UTF-8 only behind a byte order mark.
pub fn results(standings: &[Standing], excel: bool, mut out: impl Write) -> io::Result<()> {
    let mut format = WriterBuilder::new();
    if excel {
        format.delimiter(b';').terminator(Terminator::CRLF);
        out.write_all("\u{feff}".as_bytes())?;
    }
    let header = [
        "id",
        "name",
        "exam",
        "status",
        "attempts",
        "best_total",
        "best_maximum",
        "first_pass_utc",
        "last_attempt_utc",
    ];
    let rows = standings.iter().map(|standing| {
        let status = match (&standing.first_pass, standing.attempts) {
            (Some(_), _) => "passed",
            (None, 0) => "untried",
            (None, _) => "failed",
        };
        [
            if excel {
                excel_id(&standing.id)
            } else {
                standing.id.clone()
            },
            as_text(&standing.name),
            standing.exam.to_owned(),
            status.to_owned(),
            standing.attempts.to_string(),
            standing
                .best
                .map(|best| best.total.to_string())
                .unwrap_or_default(),
            standing
                .best
                .map(|best| best.maximum.to_string())
                .unwrap_or_default(),
            standing.first_pass.clone().unwrap_or_default(),
            standing.last_attempt.clone().unwrap_or_default(),
        ]
    });
    write(&format, header, rows, out)
}

fn write<const N: usize>(
    format: &WriterBuilder,
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    mut out: impl Write,
) -> io::Result<()> {
    // Through a buffer, because the csv crate would hide the kind of an I/O error.
    let mut table = format.from_writer(Vec::new());
    table.write_record(header)?;
    for row in rows {
        table.write_record(row)?;
    }
    out.write_all(&table.into_inner().map_err(io::Error::other)?)?;
    out.flush()
}

/// Keeps a spreadsheet from running a name as a formula. A spreadsheet that
/// expects the other separator would start a new cell inside the name, too.
fn as_text(name: &str) -> String {
    let pieces = name.split_inclusive([',', ';']);
    let starts_formula = |piece: &str| {
        piece
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@'])
    };
    pieces
        .map(|piece| {
            if starts_formula(piece) {
                format!("'{piece}")
            } else {
                piece.to_owned()
            }
        })
        .collect()
}

/// Excel would turn `0100001` into 100001 and `12-3` into a date. Ids hold no
/// quotes, so this formula is always just the text.
fn excel_id(id: &str) -> String {
    let plain_number = id
        .parse::<u32>()
        .is_ok_and(|number| number.to_string() == id);
    if plain_number || !id.starts_with(|first: char| first.is_ascii_digit()) {
        return id.to_owned();
    }
    format!("=\"{id}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_like_a_formula_whichever_separator_is_assumed() {
        assert_eq!(as_text("=1+1"), "'=1+1");
        assert_eq!(as_text("@a;-2,+3"), "'@a;'-2,'+3");
        assert_eq!(as_text("Konto-Eins, Test"), "Konto-Eins, Test");
    }

    #[test]
    fn excel_gets_a_formula_only_for_an_id_that_it_would_change() {
        let ids = ["100001", "ab01", "0100001", "1e5", "123456789012"].map(excel_id);
        assert_eq!(
            ids,
            [
                "100001",
                "ab01",
                "=\"0100001\"",
                "=\"1e5\"",
                "=\"123456789012\""
            ]
        );
    }
}
