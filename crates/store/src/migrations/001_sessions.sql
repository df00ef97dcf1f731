-- Ids are never reused, so work in flight cannot land on a newer row.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE profiles (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    form    TEXT NOT NULL,
    has_key INTEGER NOT NULL
) STRICT;

-- What endpoints have told us about their models.
CREATE TABLE models (
    origin TEXT NOT NULL,
    model  TEXT NOT NULL,
    facts  TEXT NOT NULL,
    PRIMARY KEY (origin, model)
) STRICT;

CREATE TABLE projects (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    name         TEXT NOT NULL UNIQUE,
    masked_names TEXT NOT NULL DEFAULT '[]'
) STRICT;

CREATE TABLE notes (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    task    TEXT NOT NULL,
    text    TEXT NOT NULL,
    UNIQUE (project, task, text)
) STRICT;

CREATE TABLE sessions (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    project  INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    name     TEXT,
    title    TEXT,
    choices  TEXT NOT NULL,
    draft    TEXT NOT NULL DEFAULT '',
    summary  TEXT,
    -- Raised by clear. A write that began in an earlier epoch is refused.
    epoch    INTEGER NOT NULL DEFAULT 0,
    -- Raised whenever the history changes, so that a cached one is known to be old.
    revision INTEGER NOT NULL DEFAULT 0,
    updated  INTEGER NOT NULL,
    UNIQUE (project, name)
) STRICT;

CREATE TABLE attachments (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    session  INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    path     TEXT NOT NULL,
    hash     TEXT,
    previous TEXT,
    stamp    TEXT,
    facts    TEXT,
    UNIQUE (session, path)
) STRICT;

CREATE TABLE turns (
    position   INTEGER PRIMARY KEY,
    session    INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    id         TEXT NOT NULL,
    turn       TEXT NOT NULL,
    provenance TEXT NOT NULL,
    UNIQUE (session, id)
) STRICT;

CREATE TABLE snapshots (
    position INTEGER PRIMARY KEY,
    session  INTEGER NOT NULL,
    turn     TEXT NOT NULL,
    snapshot TEXT NOT NULL,
    FOREIGN KEY (session, turn) REFERENCES turns (session, id) ON DELETE CASCADE
) STRICT;
CREATE INDEX snapshots_by_turn ON snapshots (session, turn);

CREATE TABLE pins (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    text    TEXT NOT NULL,
    origin  TEXT NOT NULL,
    at      INTEGER NOT NULL,
    UNIQUE (session, text)
) STRICT;

CREATE TABLE placeholders (
    session     INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    placeholder TEXT NOT NULL,
    kind        TEXT NOT NULL,
    value       TEXT NOT NULL,
    UNIQUE (session, placeholder)
) STRICT;
