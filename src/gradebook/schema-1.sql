-- Version 1. Times are UTC, as YYYY-MM-DD HH:MM:SS.
CREATE TABLE student (
    id         TEXT NOT NULL PRIMARY KEY,
    name       TEXT NOT NULL,
    token_hash BLOB NOT NULL UNIQUE -- SHA-256 of the token in lower case
) STRICT;

-- One row per student and exam, so that no number of attempts can fill the disk.
CREATE TABLE result (
    student      TEXT NOT NULL REFERENCES student (id) ON DELETE CASCADE,
    exam         TEXT NOT NULL,
    attempts     INTEGER NOT NULL,
    last_attempt TEXT NOT NULL,
    first_pass   TEXT,
    -- Of the pass with the least total, and then the least maximum.
    total        INTEGER,
    maximum      INTEGER,
    tree         TEXT,
    PRIMARY KEY (student, exam)
) STRICT;
