//! Turns a person's file into text, whichever program saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The text without its byte order mark, and the encoding that the mark or the detector names.
pub fn decode(bytes: &[u8]) -> (String, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The domain tells the detector that the writer most likely has a Western European Windows.
    let guess = detector.guess(Some(b"de"), Utf8Detection::Allow);
    let (text, encoding, _) = guess.decode(bytes);
    (text.into_owned(), encoding)
}
