//! Writes the man pages and shell completions to `target/manuals`, where
//! `cargo deb` picks them up: `cargo run --example manuals`

use std::path::Path;
use std::{fs, io};

use clap_complete::Shell;

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/manuals");
    fs::create_dir_all(&folder)?;
    for mut command in spield::command_lines() {
        let name = command.get_name().to_owned();
        clap_mangen::generate_to(command.clone(), &folder)?;
        for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
            clap_complete::generate_to(shell, &mut command, &name, &folder)?;
        }
    }
    Ok(())
}
