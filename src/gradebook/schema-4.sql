-- From version 3 to 4. The tasks are in the program, so no table lists them any more.

-- What the tutor has changed about a task. NULL stands for the sheet's points, or for no deadline.
CREATE TABLE setting (
    task     TEXT NOT NULL PRIMARY KEY, -- also the name of its exam, if it has one
    halves   INTEGER,
    deadline TEXT -- a pass is late if result.first_pass is after it
) STRICT;

WITH sheet (name, given) AS (
    VALUES ('bits-programm', 14), ('bits', 6), ('donau', 10), ('muenzen-programm', 10)
)
INSERT INTO setting
SELECT name, nullif(halves, given), deadline FROM task LEFT JOIN sheet USING (name)
WHERE halves IS NOT given OR deadline IS NOT NULL;

-- The tutor's own grade. A comment is one line of printable text.
CREATE TABLE decision (
    student TEXT NOT NULL REFERENCES student (id) ON DELETE CASCADE,
    task    TEXT NOT NULL,
    halves  INTEGER NOT NULL,
    comment TEXT,
    PRIMARY KEY (student, task)
) STRICT;

INSERT INTO decision
SELECT student, task, halves, text FROM grade LEFT JOIN comment USING (student, task);

-- What a check of the student's hand-in suggests. Its points are out of the sheet's.
CREATE TABLE suggestion (
    student TEXT NOT NULL REFERENCES student (id) ON DELETE CASCADE,
    task    TEXT NOT NULL,
    halves  INTEGER NOT NULL,
    comment TEXT,
    PRIMARY KEY (student, task)
) STRICT;

-- The last row of a check that the tutor edited, as it stood in the file.
-- Storing that file again must not undo a decision that was made since.
CREATE TABLE edit (
    student TEXT NOT NULL REFERENCES student (id) ON DELETE CASCADE,
    task    TEXT NOT NULL,
    halves  INTEGER NOT NULL,
    comment TEXT,
    PRIMARY KEY (student, task)
) STRICT;

-- Each sum that was filled into a course system's list, once for each of the tasks added up.
-- Any other value in such a list is one that the tutor has entered there.
CREATE TABLE filled (
    student TEXT NOT NULL REFERENCES student (id) ON DELETE CASCADE,
    task    TEXT NOT NULL,
    halves  INTEGER NOT NULL,
    PRIMARY KEY (student, task, halves)
) STRICT;

ALTER TABLE extension RENAME TO old_extension;

-- One student's own deadline. It counts if it is later than the task's.
CREATE TABLE extension (
    student  TEXT NOT NULL REFERENCES student (id) ON DELETE CASCADE,
    task     TEXT NOT NULL,
    deadline TEXT NOT NULL,
    PRIMARY KEY (student, task)
) STRICT;

INSERT INTO extension SELECT student, task, deadline FROM old_extension;

DROP TABLE old_extension;
DROP TABLE comment;
DROP TABLE grade;
DROP TABLE task;
