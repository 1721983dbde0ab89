//! A tutor's round: `spiel hand-ins`, and the commands of docs/tutors.md around it.

mod archives;
mod course;
mod decisions;
mod feedback;
mod languages;
mod page;
mod resuming;
mod sandbox;
mod sheet;

/// Root's sandboxes run as another user, so the probe must too.
const SANDBOX: &str = "command -v cc && \
    $([ $(id -u) = 0 ] && echo setpriv --reuid 65534) \
    bwrap --unshare-all --unshare-user --disable-userns --ro-bind / / true";

pub fn trials() -> Vec<libtest_mimic::Trial> {
    [
        page::trials(),
        sheet::trials(),
        decisions::trials(),
        feedback::trials(),
        archives::trials(),
        languages::trials(),
        sandbox::trials(),
        resuming::trials(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
