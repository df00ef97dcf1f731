-- A session's review table: its attachments are the rows, and these questions the columns.
CREATE TABLE review_columns (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    session  INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    position INTEGER NOT NULL,
    question TEXT NOT NULL,
    UNIQUE (session, question)
) STRICT;

CREATE TABLE review_cells (
    review_column INTEGER NOT NULL REFERENCES review_columns ON DELETE CASCADE,
    attachment    INTEGER NOT NULL REFERENCES attachments ON DELETE CASCADE,
    -- The hash of the file that was asked. A cell of another version is asked again.
    version       TEXT,
    answer        TEXT NOT NULL,
    snapshot      TEXT NOT NULL,
    PRIMARY KEY (attachment, review_column)
) STRICT;

CREATE TABLE checklists (
    name      TEXT PRIMARY KEY COLLATE NOCASE,
    questions TEXT NOT NULL
) STRICT;
