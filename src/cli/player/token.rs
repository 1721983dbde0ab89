//! The token in `SPIELD_TOKEN`.

use std::env;
use std::io::{self, Write};

use super::rendered;
use crate::course::check::TOKEN_VARIABLE;
use crate::dialogue::{Style, Text};

/// Blanks and line breaks are dropped, because the token becomes part of a start line.
pub fn in_environment() -> Option<String> {
    let token = env::var(TOKEN_VARIABLE).ok()?;
    let is_set = !token.trim().is_empty();
    is_set.then(|| token.replace(|character: char| !character.is_ascii_graphic(), ""))
}

/// A student who has set a token may believe that a verdict without a server counts.
pub fn warn_if_set(warning: Text, style: Style) {
    if in_environment().is_some() {
        let _ = io::stderr().write_all(rendered(warning, style).as_bytes());
    }
}
