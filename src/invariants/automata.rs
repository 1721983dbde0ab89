//! What must hold for any file that is handed in as an automaton.

use crate::course::check::sitting::{Sitting, Venue, automaton_file, with_automaton};
use crate::dialogue::Lang;
use crate::exam::automaton::Automaton;
use crate::strings::is_unprintable;
use crate::tasks::Task;

/// A file yields lines that the exam takes and judges, or a harmless text that says why not.
pub fn automaton(bytes: &[u8]) {
    let lines = match automaton_file::read(bytes) {
        Ok(lines) => lines,
        Err(reason) => {
            let reason = reason.get(Lang::German).replace('\n', " ");
            return assert!(!reason.contains(is_unprintable));
        }
    };
    let mut again = Automaton::default();
    for line in &lines {
        assert!(again.read(line).is_ok(), "{line}");
    }
    let sitting = Sitting {
        task: Task::Danube,
        venue: Venue::Here(Box::new(super::lines::conversation())),
        start_line: "pruefung donau".into(),
        lang: Lang::German,
        has_token: false,
    };
    with_automaton(sitting, lines).expect("the exam gives a verdict");
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::{seeded, soup};
    use super::*;

    const LINE: &str = "[ab#:,]{1,2} (k|golf|a,s|eps|x|<-k->) [abc]|[ab(]{1,2}[ ,-]{1,2}[kx](->|,|: )[bc#);]{1,2}|(start|ziel|verboten): [abc,]{1,3}";

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_automaton_is_judged_or_refused(lines in vec(LINE, 0..12), rest in soup(3, &[" ", "\n"])) {
            let lines = format!("start: a\nziel: b\n{}\n", lines.join("\n"));
            automaton(&[lines.as_bytes(), &rest].concat());
        }
    }
}
