use super::*;
use crate::course::hand_ins::programs::Commands;
use crate::course::hand_ins::tryout::Checked;
use crate::course::hand_ins::workshop::Mishap;
use crate::dialogue::Lang;
use crate::tasks::Scope;

/// A file whose checks went as in `bits=failed:0 bits-ersatz=-`, where `-` is no attempt.
fn tried(file: &str, checks: &str) -> Tryout {
    let checked = |check: &str| {
        let (task, result) = check.split_once('=').unwrap();
        let (word, points) = result.split_once(':').unwrap_or((result, ""));
        let standing = Standing::ALL.into_iter().find(|one| one.word() == word);
        Checked {
            task: Task::find(task).unwrap(),
            is_attempt: standing.is_some(),
            is_accident: word == "killed",
            assessment: Assessment {
                points: points.parse().ok(),
                ..Assessment::new(standing.unwrap_or(Standing::Unjudged), check)
            },
        }
    };
    Tryout {
        file: file.into(),
        is_automaton: file.ends_with(".txt"),
        checks: Ok(checks.split(' ').map(checked).collect()),
    }
}

fn hindered(file: &str, hindrance: Hindrance) -> Tryout {
    Tryout {
        file: file.into(),
        is_automaton: false,
        checks: Err(hindrance),
    }
}

fn unbuilt(file: &str) -> Tryout {
    let hindrance = Hindrance::Unbuilt {
        comment: text::does_not_build(),
        messages: "line 3".into(),
    };
    hindered(file, hindrance)
}

fn review_with(scope: &str, tryouts: &[Tryout], remainder: &Remainder) -> Review {
    let rubric = Rubric {
        scope: Scope::find(scope).unwrap(),
        commands: Commands {
            build: None,
            run: None,
        },
        first_lines: Vec::new(),
        lang: Lang::English,
    };
    review(&rubric, tryouts, remainder)
}

fn review_of(scope: &str, tryouts: &[Tryout]) -> Review {
    review_with(scope, tryouts, &Remainder::default())
}

/// Each row's verdict, points and file.
fn rows(review: &Review) -> Vec<String> {
    let row = |row: &Assessment| {
        let points = row.points.map_or("-".into(), |points| points.to_string());
        let row = format!("{} {points} {}", row.standing.word(), row.file);
        row.trim_end().to_owned()
    };
    review.assessments.iter().map(row).collect()
}

#[test]
fn a_program_counts_for_what_it_attempts_whatever_it_is_called() {
    let tryouts = [
        tried("bits.c", "bits-programm=- bits=passed:3"),
        tried("strategie_test.c", "bits-programm=failed:4 bits=-"),
    ];
    let review = review_of("blatt3", &tryouts);
    assert_eq!(
        rows(&review),
        ["failed 4 strategie_test.c", "passed 3 bits.c"]
    );
    assert!(
        review.assessments[1]
            .report
            .starts_with("This is about bits.c.")
    );
    assert!(review.is_final && review.advice.is_empty());
}

#[test]
fn a_game_is_no_failed_strategy() {
    let on_sheet = tried("a.c", "bits-programm=failed:4 bits=- bits-ersatz=-");
    assert_eq!(
        rows(&review_of("blatt3", &[on_sheet])),
        ["failed 4 a.c", "missing -"]
    );
    assert_eq!(
        rows(&review_of("bits", &[tried("a.c", "bits=-")])),
        ["unjudged - a.c"]
    );
}

#[test]
fn a_file_counts_for_one_task_and_rather_for_one_that_it_passes() {
    let fallback = tried(
        "a.c",
        "bits-programm=failed:0 bits=failed:0 bits-ersatz=passed:3",
    );
    assert_eq!(
        rows(&review_of("blatt3", &[fallback])),
        ["missing -", "passed 3 a.c"]
    );
    let game = tried("a.c", "bits=failed:0 bits-programm=failed:4");
    assert_eq!(
        rows(&review_of("blatt3", &[game])),
        ["failed 4 a.c", "missing -"]
    );
}

#[test]
fn of_several_attempts_the_best_counts_in_any_order() {
    let ranking = [
        ("failed:0", "failed 0 better.c"),
        ("failed:0.5", "failed 0.5 better.c"),
        ("unjudged", "unjudged - better.c"),
        ("passed:3", "passed 3 better.c"),
    ];
    for pair in ranking.windows(2) {
        let [(worse, _), (better, expected)] = [pair[0], pair[1]];
        let mut tryouts = [
            tried("worse.c", &format!("bits={worse}")),
            tried("better.c", &format!("bits-ersatz={better}")),
        ];
        for _ in 0..2 {
            let review = review_of("blatt3", &tryouts);
            assert_eq!(rows(&review)[1], expected);
            assert!(review.advice[0].ends_with("the best is better.c"));
            tryouts.reverse();
        }
    }
}

#[test]
fn a_program_that_attempts_nothing_leaves_the_open_tasks_to_the_tutor() {
    let tryouts = [
        tried("a.c", "bits-programm=failed:4"),
        tried("b.py", "bits-programm=- bits=- bits-ersatz=-"),
    ];
    let review = review_of("blatt3", &tryouts);
    assert_eq!(rows(&review), ["failed 4 a.c", "unjudged - b.py"]);
    assert!(review.assessments[1].report.ends_with("b.py went:\nbits=-"));
    assert!(review.advice[0].ends_with("nothing is known of b.py"));
    assert!(!review.is_final);
}

#[test]
fn only_a_hand_in_without_any_running_program_is_unbuilt() {
    assert_eq!(
        rows(&review_of("bits", &[unbuilt("a.c")])),
        ["unbuilt - a.c"]
    );
    let review = review_of("blatt3", &[unbuilt("a.c")]);
    assert_eq!(rows(&review), ["unbuilt - a.c", "unjudged - a.c"]);
    assert!(review.appendix.ends_with("line 3"));
    let tryouts = [unbuilt("a.c"), tried("b.c", "bits=passed:3")];
    assert_eq!(
        rows(&review_of("blatt3", &tryouts)),
        ["unjudged - a.c", "passed 3 b.c"]
    );
}

#[test]
fn a_task_is_missing_only_if_no_file_may_be_meant_for_it() {
    let verdict = |others: &[&str], skipped: &[&str]| {
        let skip = |&path: &&str| Skipped {
            path: path.into(),
            sentence: text::empty(),
        };
        let remainder = Remainder {
            all: Vec::new(),
            others: others.iter().map(|&path| path.into()).collect(),
            skipped: skipped.iter().map(skip).collect(),
        };
        let tryouts = [tried("a.txt", "donau=passed:5")];
        rows(&review_with("blatt6", &tryouts, &remainder)).remove(1)
    };
    assert_eq!(verdict(&["a.txt"], &[]), "missing -");
    assert_eq!(verdict(&["a.txt", "b.js"], &[]), "unjudged -");
    assert_eq!(verdict(&["a.txt"], &["b.7z"]), "unjudged -");
}

#[test]
fn an_accident_is_neither_held_against_the_student_nor_final() {
    let mishap = Mishap::BrokenOff("cc: not found".into());
    let broken = review_of("bits", &[hindered("a.c", mishap.into())]);
    assert!(broken.advice[0].contains("cc: not found"));
    for review in [broken, review_of("bits", &[tried("a.c", "bits=killed")])] {
        assert_eq!(rows(&review), ["unjudged - a.c"]);
        assert!(!review.is_final);
    }
    let tryouts = [tried("a.c", "bits-programm=killed bits=failed:0")];
    assert!(!review_of("blatt3", &tryouts).is_final);
}
