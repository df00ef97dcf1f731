-- Folders whose new files join the session.
CREATE TABLE folders (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    path    TEXT NOT NULL,
    UNIQUE (session, path)
) STRICT;

-- What is in those folders and must not join it.
CREATE TABLE left_out (
    session  INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    path     TEXT NOT NULL,
    stamp    TEXT NOT NULL,
    -- Otherwise it could not be read, and is tried again when its stamp changes.
    for_good INTEGER NOT NULL,
    PRIMARY KEY (session, path)
) STRICT;

CREATE INDEX attachments_by_path ON attachments (path);
