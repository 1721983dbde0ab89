//! Writes the man pages and shell completions to `target/PROFILE/assets`, where
//! `cargo deb` picks them up.

use std::path::PathBuf;
use std::{env, fs, io};

use clap::CommandFactory;
use clap_complete::Shell;

#[expect(
    dead_code,
    reason = "only the definitions are needed, not parsed values"
)]
#[path = "src/cli/args.rs"]
mod args;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/cli/args.rs");
    // OUT_DIR is target/PROFILE/build/spield-HASH/out, and a package list cannot know the hash.
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let assets = out_dir.join("../../../assets");
    fs::create_dir_all(&assets)?;
    for mut command in [args::Spield::command(), args::Spiel::command()] {
        let name = command.get_name().to_owned();
        clap_mangen::generate_to(command.clone(), &assets)?;
        for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
            clap_complete::generate_to(shell, &mut command, &name, &assets)?;
        }
    }
    Ok(())
}
