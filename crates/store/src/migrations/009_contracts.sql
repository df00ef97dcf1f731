-- A contract, through its renames and saves. The user's work belongs to it, and not to a path.
CREATE TABLE contracts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    project  INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    -- Names it outside Proviso, in calendars.
    uid      TEXT NOT NULL,
    -- Where it was last seen, and as what. With no version, it is whatever is next read there.
    path     TEXT NOT NULL,
    version  TEXT,
    stamp    TEXT,
    likeness TEXT,
    -- Which party the user is, as they named it.
    party    TEXT,
    UNIQUE (project, uid)
) STRICT;
CREATE INDEX contracts_by_path ON contracts (path);
CREATE INDEX contracts_by_version ON contracts (version);

-- Calendar events were named after the file's hash, so that stays their name.
INSERT INTO contracts (project, uid, path, version, stamp)
SELECT project,
    iif(hash IS NOT NULL AND row_number() OVER (PARTITION BY project, hash ORDER BY id) = 1,
        hash, lower(hex(randomblob(16)))),
    path, hash, stamp
FROM (
    SELECT a.id, s.project, a.path, a.hash, a.stamp, max(a.stamp ->> 'modified_ms')
    FROM attachments a JOIN sessions s ON s.id = a.session GROUP BY s.project, a.path
);

DROP TRIGGER corrections_go;
DROP TRIGGER corrections_follow;
ALTER TABLE attachments ADD COLUMN contract INTEGER REFERENCES contracts ON DELETE SET NULL;
-- The hash of the text, which can change while the file does not: with the reader, or with OCR.
ALTER TABLE attachments ADD COLUMN reading TEXT;
-- The path's parts from last to first, so that files of the same name are neighbours.
ALTER TABLE attachments ADD COLUMN reversed TEXT;
UPDATE attachments SET reversed = reversed(path), contract = (
    SELECT c.id FROM contracts c JOIN sessions s USING (project)
    WHERE s.id = attachments.session AND c.path = attachments.path
);
CREATE UNIQUE INDEX attachments_by_contract ON attachments (contract, session);
CREATE INDEX attachments_by_name ON attachments (session, reversed);

-- Contracts that a session has work on, and whose file has given way to another text.
CREATE TABLE set_aside (
    session  INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    contract INTEGER NOT NULL REFERENCES contracts ON DELETE CASCADE,
    -- The file that may be its new version, until the user has said.
    maybe    INTEGER REFERENCES attachments ON DELETE SET NULL,
    PRIMARY KEY (contract, session)
) STRICT;
CREATE INDEX set_aside_by_file ON set_aside (maybe);

CREATE TABLE new_corrections (
    contract INTEGER NOT NULL REFERENCES contracts ON DELETE CASCADE,
    term     TEXT NOT NULL,
    -- NULL says that the contract has no such term.
    value    TEXT,
    PRIMARY KEY (contract, term)
) STRICT;
INSERT INTO new_corrections SELECT c.id, term, value FROM corrections JOIN contracts c USING (project, path);
DROP TABLE corrections;
ALTER TABLE new_corrections RENAME TO corrections;

-- The tables of a session's own work do not cascade from a contract or a column, so deleting
-- either fails until that work has been erased.
CREATE TABLE new_annotations (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    session  INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    contract INTEGER NOT NULL REFERENCES contracts,
    anchor   TEXT NOT NULL,
    comment  TEXT NOT NULL
) STRICT;
INSERT INTO sqlite_sequence SELECT 'new_annotations', seq FROM sqlite_sequence WHERE name = 'annotations';
INSERT INTO new_annotations
SELECT n.id, a.session, a.contract, n.anchor, n.comment FROM annotations n JOIN attachments a ON a.id = n.attachment;
DROP TABLE annotations;
ALTER TABLE new_annotations RENAME TO annotations;
CREATE INDEX annotations_by_contract ON annotations (contract, session);

-- Slips that the user has said are none.
CREATE TABLE dismissals (
    session  INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    contract INTEGER NOT NULL REFERENCES contracts,
    slip     TEXT NOT NULL,
    PRIMARY KEY (contract, session, slip)
) STRICT;

-- What each cell of a table would be made from, for the rows that are moved below.
CREATE TEMP VIEW cell_inputs AS
SELECT a.id AS attachment, q.id AS review_column, a.session, a.contract, q.stance,
    iif(q.stance = 'null', NULL, (
        SELECT json_group_array(json_array(term, value) ORDER BY term) FROM corrections WHERE contract = a.contract
    )) AS corrected
FROM attachments a JOIN review_columns q USING (session);

CREATE TABLE marks (
    session       INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    contract      INTEGER NOT NULL REFERENCES contracts,
    review_column INTEGER NOT NULL REFERENCES review_columns,
    -- What the cell was made from when the user saw it.
    inputs        TEXT,
    -- The user's own answer. NULL accepts the cell's.
    correction    TEXT,
    PRIMARY KEY (contract, review_column)
) STRICT;
INSERT INTO marks
SELECT session, contract, review_column, digest(json_array(version, stance, corrected || '')), correction
FROM review_marks JOIN cell_inputs USING (attachment, review_column);
DROP TABLE review_marks;

-- What the user made of a finding. It was kept inside the finding, and so went with it.
CREATE TABLE decisions (
    session       INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    contract      INTEGER NOT NULL REFERENCES contracts,
    review_column INTEGER NOT NULL REFERENCES review_columns,
    inputs        TEXT,
    -- The user wrote or chose some of it, and did not only accept or drop a suggestion.
    is_own        INTEGER NOT NULL,
    decision      TEXT NOT NULL,
    PRIMARY KEY (contract, review_column)
) STRICT;
INSERT INTO decisions
SELECT session, contract, review_column, digest(json_array(version, stance, corrected || '')),
    answer ->> '$.suggestion.own',
    json_object(
        'about', json_object(
            'party', stance ->> 'party',
            'judgement', answer ->> '$.state.judgement',
            'quote', answer ->> '$.citations[0].quote'
        ),
        'suggestion', answer -> 'suggestion'
    )
FROM review_cells JOIN cell_inputs USING (attachment, review_column)
WHERE iif(json_valid(answer), answer ->> '$.suggestion.own' OR answer ->> '$.suggestion.state' != 'open', 0);

-- The three tables that grow large are padded. See `erase.rs`.
CREATE TABLE new_review_cells (
    review_column INTEGER NOT NULL REFERENCES review_columns ON DELETE CASCADE,
    attachment    INTEGER NOT NULL REFERENCES attachments ON DELETE CASCADE,
    -- A cell that was made from other inputs, or from another reading, is asked again.
    inputs        TEXT NOT NULL,
    reading       TEXT,
    padding       BLOB NOT NULL DEFAULT (zeroblob(4096)),
    answer        TEXT NOT NULL,
    snapshot      TEXT NOT NULL,
    PRIMARY KEY (attachment, review_column)
) STRICT;
INSERT INTO new_review_cells (review_column, attachment, inputs, answer, snapshot)
SELECT review_column, attachment, digest(json_array(version, stance, corrected || '')),
    CASE
        WHEN NOT json_valid(answer) THEN answer
        WHEN answer ->> '$.suggestion.own' THEN json_remove(answer, '$.suggestion')
        ELSE json_replace(answer, '$.suggestion.state', 'open')
    END,
    snapshot
FROM review_cells JOIN cell_inputs USING (attachment, review_column);
DROP VIEW cell_inputs;
DROP TABLE review_cells;
ALTER TABLE new_review_cells RENAME TO review_cells;
CREATE INDEX review_cells_by_column ON review_cells (review_column);

CREATE TABLE new_turns (
    position   INTEGER PRIMARY KEY,
    session    INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    id         TEXT NOT NULL,
    padding    BLOB NOT NULL DEFAULT (zeroblob(4096)),
    turn       TEXT NOT NULL,
    provenance TEXT NOT NULL,
    UNIQUE (session, id)
) STRICT;
INSERT INTO new_turns (position, session, id, turn, provenance) SELECT * FROM turns;
DROP TABLE turns;
ALTER TABLE new_turns RENAME TO turns;

CREATE TABLE new_snapshots (
    position INTEGER PRIMARY KEY,
    session  INTEGER NOT NULL,
    turn     TEXT NOT NULL,
    padding  BLOB NOT NULL DEFAULT (zeroblob(4096)),
    snapshot TEXT NOT NULL,
    FOREIGN KEY (session, turn) REFERENCES turns (session, id) ON DELETE CASCADE
) STRICT;
INSERT INTO new_snapshots (position, session, turn, snapshot) SELECT * FROM snapshots;
DROP TABLE snapshots;
ALTER TABLE new_snapshots RENAME TO snapshots;
CREATE INDEX snapshots_by_turn ON snapshots (session, turn);
