-- From version 2 to 3.

-- The tutor's comment on a grade: one line of printable text.
CREATE TABLE comment (
    student TEXT NOT NULL,
    task    TEXT NOT NULL,
    text    TEXT NOT NULL,
    PRIMARY KEY (student, task),
    FOREIGN KEY (student, task) REFERENCES grade (student, task) ON DELETE CASCADE
) STRICT;

-- One student's own deadline. It counts if it is later than the task's.
CREATE TABLE extension (
    student  TEXT NOT NULL REFERENCES student (id) ON DELETE CASCADE,
    task     TEXT NOT NULL REFERENCES task (name),
    deadline TEXT NOT NULL,
    PRIMARY KEY (student, task)
) STRICT;

-- The automata that a student handed in. A new one replaces only that with the same
-- `passed` and `was_late`, so that a failure never erases a pass, a late attempt never
-- erases a punctual one, and no number of attempts can fill the disk.
CREATE TABLE automaton (
    student   TEXT NOT NULL REFERENCES student (id) ON DELETE CASCADE,
    exam      TEXT NOT NULL,
    passed    INTEGER NOT NULL,
    was_late  INTEGER NOT NULL, -- by the deadline of that time
    handed_in TEXT NOT NULL,
    lines     TEXT NOT NULL,    -- as the exam reads them
    PRIMARY KEY (student, exam, passed, was_late)
) STRICT;
