//! Loads spield and two baselines on loopback, and prints the ratios.
//!
//! `cargo bench --bench load -- [memory] [throughput] [fairness] [class] [latency] [exams] [tutor] [checks] [hand-ins]`

#[path = "../../tests/support/mod.rs"]
mod support;

mod baselines;
mod checks;
mod exams;
mod fairness;
mod hand_ins;
mod latency;
mod memory;
mod throughput;
mod tutor;

/// A game that the guess 17 never ends.
const BITS: &str = "bits zahl=199 op=und";

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    match wanted.first().map(String::as_str) {
        Some(baselines::ECHO) => return baselines::echo(),
        Some(baselines::INETD) => return baselines::inetd(),
        Some(fairness::BUSY) => return fairness::keep_busy(),
        _ => {}
    }
    let parts = [
        ("memory", memory::report as fn()),
        ("throughput", throughput::report),
        ("fairness", fairness::report),
        ("class", fairness::report_on_a_class),
        ("latency", latency::report),
        ("exams", exams::report),
        ("tutor", tutor::report),
        ("checks", checks::report),
        ("hand-ins", hand_ins::report),
    ];
    for name in &wanted {
        assert!(
            parts.iter().any(|(known, _)| known == name),
            "there is no part {name:?}"
        );
    }
    for (name, report) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            report();
        }
    }
}
