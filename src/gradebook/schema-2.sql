-- From version 1 to 2. Points are counted in halves.
CREATE TABLE task (
    name     TEXT NOT NULL PRIMARY KEY, -- also the name of its exam, if it has one
    halves   INTEGER NOT NULL,
    deadline TEXT -- a pass is late if result.first_pass is after it
) STRICT;

INSERT INTO task (name, halves)
VALUES ('bits-programm', 14), ('bits', 6), ('donau', 10), ('muenzen-programm', 10);

-- The tutor's own.
CREATE TABLE grade (
    student TEXT NOT NULL REFERENCES student (id) ON DELETE CASCADE,
    task    TEXT NOT NULL REFERENCES task (name),
    halves  INTEGER NOT NULL,
    PRIMARY KEY (student, task)
) STRICT;

-- What the student was told, for as long as their last attempt is a failure.
CREATE TABLE failure (
    student TEXT NOT NULL REFERENCES student (id) ON DELETE CASCADE,
    exam    TEXT NOT NULL,
    report  TEXT NOT NULL,
    PRIMARY KEY (student, exam)
) STRICT;
