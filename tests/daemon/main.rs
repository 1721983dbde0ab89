//! What a transcript cannot show: raw bytes, several clients, limits, signals, files.

#[path = "../support/mod.rs"]
mod support;

mod automata;
mod course;
mod exams;
mod fairness;
mod formats;
mod framing;
mod games;
mod gradebook;
mod grades;
mod interruptions;
mod limits;
mod lists;
mod log;
mod mastermind;
mod moodle;
mod points;
mod programs;
mod readings;
mod slips;
mod spoilers;
mod status;
mod tables;
