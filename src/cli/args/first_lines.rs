//! The flag that `spiel pruefung` and `spiel hand-ins` share.

#[derive(Debug, clap::Args)]
pub struct FirstLines {
    /// Type LINE after each start of the checked program, before the check's
    /// own input; may be repeated
    #[arg(
        long = "vorab",
        visible_alias = "first",
        value_name = "LINE",
        allow_negative_numbers = true
    )]
    pub lines: Vec<String>,
}
