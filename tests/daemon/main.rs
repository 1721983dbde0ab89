//! What a transcript cannot show: raw bytes, several clients, limits, signals, files.

#[path = "../support/mod.rs"]
mod support;

mod automata;
mod course;
mod exams;
mod fairness;
mod framing;
mod games;
mod gradebook;
mod limits;
mod log;
mod mastermind;
mod points;
mod programs;
mod tables;
