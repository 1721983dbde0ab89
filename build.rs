//! Compiles the library that gives a checked program its clock. `spiel` embeds the result.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const SOURCE: &str = "src/course/check/program/preload.rs";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SOURCE}");
    let library = Path::new(&env::var("OUT_DIR")?).join("preload.so");
    let is_linux = env::var("CARGO_CFG_TARGET_OS")? == "linux";
    if !is_linux || env::var("CARGO_CFG_TARGET_POINTER_WIDTH")? != "64" {
        // An empty library tells `spiel` to leave the clock alone.
        return Ok(fs::write(library, "")?);
    }

    // A `spiel` that is linked with musl still checks programs that use glibc.
    let (host, target) = (env::var("HOST")?, env::var("TARGET")?);
    let is_for_glibc_host = target.replace("musl", "gnu") == host;
    let target = if is_for_glibc_host { host } else { target };

    let mut rustc = Command::new(env::var("RUSTC")?);
    rustc.args([SOURCE, "--crate-type=cdylib", "--edition=2024"]);
    rustc.args(["--target", &target]);
    rustc.args(["-Copt-level=2", "-Cpanic=abort", "-Clto", "-Cstrip=symbols"]);
    rustc.arg("-Ctarget-feature=-crt-static");
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }
    if target.ends_with("gnu") {
        // Before glibc 2.34, `dlsym` was in a library of its own.
        rustc.arg("-Clink-args=-Wl,--no-as-needed -l:libdl.so.2");
    }
    if !rustc.arg("-o").arg(library).status()?.success() {
        return Err(format!("cannot compile {SOURCE}").into());
    }
    Ok(())
}
