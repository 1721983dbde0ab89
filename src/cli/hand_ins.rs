//! `spiel hand-ins`: checks the flags, and words what goes wrong.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::Error;
use super::args::hand_ins::HandInsArgs;
use crate::course::hand_ins::{Commands, Round, RoundError, Rubric, Sandbox};
use crate::course::lists::roster;
use crate::dialogue::Lang;
use crate::dialogue::input;
use crate::strings::quote;
use crate::tasks::{Kind, Scope};

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

const SANDBOX_ADVICE: &str = "\
No hand-in has been run. The sandbox needs Linux, bubblewrap 0.8 or newer, and user namespaces:
  - Install it: sudo apt install bubblewrap
  - On Ubuntu 24.04, allow user namespaces until the next boot:
      sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
    docs/hand-ins.md says how to allow them for good, and for bubblewrap alone.
  - On a machine that holds nothing of value, such as a throwaway VM, add --no-sandbox.
";

pub fn run(args: &HandInsArgs) -> Result<ExitCode, Error> {
    let rubric = rubric(args)?;
    let list = read_list(args)?;
    let sandbox = if args.no_sandbox {
        Sandbox::none()
    } else {
        let mut private = vec![args.source.as_path(), args.output.as_path()];
        private.extend(args.list.as_deref());
        Sandbox::bubblewrap(&private)
    };
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, Arc::clone(&interrupted)).map_err(Error::failed)?;
    }
    let round = Round {
        rubric,
        source: &args.source,
        output: &args.output,
        list,
        sandbox: sandbox.map_err(Error::failed)?,
        interrupted: &interrupted,
    };
    let outcome = match &args.shell {
        Some(id) => round.shell(id).map(|()| String::new()),
        None => round.run(),
    };
    match outcome {
        Ok(summary) => {
            let _ = io::stdout().write_all(summary.as_bytes());
            Ok(ExitCode::SUCCESS)
        }
        Err(error @ RoundError::Interrupted) => {
            Error::failed(error).report("spiel");
            Ok(ExitCode::from(INTERRUPTED))
        }
        Err(RoundError::Sandbox(cause)) if !args.no_sandbox => {
            let code = Error::Failed(format!("the sandbox does not work: {cause}")).report("spiel");
            let _ = io::stderr().write_all(SANDBOX_ADVICE.as_bytes());
            Ok(code)
        }
        Err(error) => Err(Error::failed(error)),
    }
}

fn rubric(args: &HandInsArgs) -> Result<Rubric, Error> {
    let scope = Scope::find(&args.task)?;
    let has_only_automata = scope
        .tasks()
        .iter()
        .all(|task| task.kind() == Kind::Automaton);
    let is_about_programs =
        args.build.is_some() || args.run.is_some() || !args.first.lines.is_empty();
    if has_only_automata && is_about_programs {
        let mistake = "an automaton is a file; --build, --run and --vorab go with programs";
        return Err(Error::Usage(mistake.into()));
    }
    // A slip in the tutor's command would otherwise be held against every student.
    for command in args.build.iter().chain(&args.run) {
        if !is_shell_command(command) {
            let mistake = format!("{} is no whole shell command", quote(command));
            return Err(Error::Usage(mistake));
        }
    }
    Ok(Rubric {
        scope,
        commands: Commands {
            build: args.build.clone(),
            run: args.run.clone(),
        },
        first_lines: args.first.lines.clone(),
        lang: input::choice(&args.lang, Lang::WORDS).unwrap_or_default(),
    })
}

/// With `-n`, the shell reads the command without running it.
fn is_shell_command(command: &str) -> bool {
    let read = Command::new("/bin/sh")
        .args(["-n", "-c", command])
        .stderr(Stdio::null())
        .status();
    !command.trim().is_empty() && read.is_ok_and(|status| status.success())
}

fn read_list(args: &HandInsArgs) -> Result<Option<Vec<roster::Student>>, Error> {
    let Some(path) = &args.list else {
        let remark =
            "Without --list the ids come from the hand-ins' names, and may not be the gradebook's.";
        let _ = writeln!(io::stderr(), "{remark}");
        return Ok(None);
    };
    let at_path = |cause: &dyn Display| Error::Failed(format!("{}: {cause}", path.display()));
    let file = File::open(path).map_err(|cause| at_path(&cause))?;
    let list = roster::read(file, args.id_column.as_deref()).map_err(|cause| at_path(&cause))?;
    for remark in list.remarks {
        let _ = writeln!(io::stderr(), "The list: {remark}");
    }
    Ok(Some(list.students))
}
