//! From a file's bytes to text with plain line breaks.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Error;

/// The text, and whether Windows-1252 was assumed for lack of anything better.
pub fn decode(bytes: &[u8]) -> Result<(String, bool), Error> {
    // A zip archive (xlsx, ods), an old Excel file, a PDF.
    if [&b"PK\x03\x04"[..], b"\xd0\xcf\x11\xe0", b"%PDF"]
        .iter()
        .any(|magic| bytes.starts_with(magic))
    {
        return Err(Error::NotText);
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (detect(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if damaged {
        let line = text
            .lines()
            .take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER))
            .count()
            + 1;
        let cause = format!(
            "this line is not {} like the rest; save the list as UTF-8",
            encoding.name()
        );
        return Err(Error::Line(line, cause));
    }
    // Old tools end a file with Ctrl-Z.
    Ok((
        text.trim_end_matches(['\x1a', '\0']).to_owned(),
        encoding == WINDOWS_1252,
    ))
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        // Windows-1252 text is next to never valid UTF-8, even in part.
        _ if bytes.is_ascii() || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) => {
            UTF_8
        }
        _ => WINDOWS_1252,
    }
}

/// Whether a name holds what the umlauts of DOS or of old Macs become in Windows-1252.
pub fn looks_garbled(name: &str) -> bool {
    name.chars()
        .any(|c| c == 'Ÿ' || !(c.is_ascii() || c.is_alphabetic() || "‘’´–".contains(c)))
}
