//! The files that a tutor's command creates: backups, and lists of tokens.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::cli::Error;
use crate::course::whole_file::Draft;
use crate::gradebook::{self, Cause, Deliver, Gradebook, Issued};

/// A function that writes tokens in some form.
pub type WriteTokens<'a> = &'a dyn Fn(&[Issued], &mut dyn Write) -> io::Result<()>;

pub fn back_up(gradebook: &Gradebook, path: &Path) -> Result<(), Error> {
    prepare_for(path)?;
    let draft = Draft::empty(path).map_err(|cause| at(path, cause))?;
    gradebook.copy_into(draft.path())?;
    let published = draft.sync().and_then(|()| draft.publish());
    published.map_err(|cause| at(path, cause))
}

/// Runs `issue` with a way to deliver tokens: to the new file `output`, or else to standard output.
/// The outer error is the file's, and the inner one is the gradebook's.
pub fn with_delivery<T>(
    output: Option<&Path>,
    write: WriteTokens,
    issue: impl FnOnce(Deliver) -> Result<T, gradebook::Error>,
) -> Result<Result<T, gradebook::Error>, Error> {
    let Some(path) = output else {
        return Ok(issue(&mut |issued| write(issued, &mut io::stdout())));
    };
    prepare_for(path)?;
    let mut draft = None;
    let result = issue(&mut |issued| {
        let mut bytes = Vec::new();
        write(issued, &mut bytes)?;
        draft = Some(Draft::write(path, &bytes)?);
        Ok(())
    });
    let are_valid = match &result {
        Ok(_) => true,
        Err(error) => matches!(error.cause, Cause::Unsynced),
    };
    // The file appears only once its tokens are valid, so nobody hands out void ones.
    if are_valid && let Some(Err(cause)) = draft.map(Draft::publish) {
        let advice = "The new tokens are stored; if the file is missing, `spield roster reissue` gives others";
        return Err(at(path, format!("{cause}. {advice}")));
    }
    Ok(result)
}

/// Refuses a name that is taken. From here on the command also ignores Ctrl-C: it ends
/// within moments anyway, and would otherwise leave a draft behind.
fn prepare_for(path: &Path) -> Result<(), Error> {
    if path.symlink_metadata().is_ok() {
        let cause = "it exists, and this command writes only a new file. Nothing was changed";
        return Err(at(path, cause));
    }
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, Arc::default()).map_err(Error::failed)?;
    }
    Ok(())
}

fn at(path: &Path, cause: impl Display) -> Error {
    Error::Failed(format!("{}: {cause}", path.display()))
}
