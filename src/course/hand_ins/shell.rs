//! `--shell`: the tutor's own shell in the sandbox, in a copy of a student's files.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

use super::archive::{Skipped, Unpacked};
use super::sandbox::Sandbox;
use crate::dialogue::Lang;

/// The sandbox has a session of its own, so that nothing in it can type on the tutor's terminal.
/// `script` gives the shell a terminal in that session, on which Ctrl-C works as usual.
const SHELL: &str = r#"
cp -R "$1/source/." . || exit
export TERM="$3" SHELL="$(command -v bash || echo /bin/sh)"
[ -t 0 ] && command -v script > /dev/null && exec script -q /dev/null
exec "$SHELL""#;

pub fn open(sandbox: &Sandbox, unpacked: &Unpacked, interrupted: &AtomicBool) -> io::Result<()> {
    for Skipped { sentence, .. } in &unpacked.skipped {
        let _ = writeln!(io::stderr(), "{}", sentence.get(Lang::English));
    }
    let _ = writeln!(
        io::stderr(),
        "This is a copy in the sandbox, and no change is kept. Type exit to leave."
    );
    let workspace = sandbox.workspace(&unpacked.files)?;
    let settings = tcgetattr(io::stdin());
    let ended = sandbox.attend(SHELL, &workspace, interrupted);
    // A sandbox that is cut short leaves the terminal as `script` has set it.
    if let Ok(settings) = settings {
        tcsetattr(io::stdin(), OptionalActions::Flush, &settings)?;
    }
    if let Err(cut) = ended? {
        let _ = writeln!(
            io::stderr(),
            "\nThe shell was ended, since it took {}.",
            cut.reason().get(Lang::English)
        );
    }
    Ok(())
}
