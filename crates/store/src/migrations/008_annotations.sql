-- The user's highlights. One that has no comment has an empty one.
CREATE TABLE annotations (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    attachment INTEGER NOT NULL REFERENCES attachments ON DELETE CASCADE,
    anchor     TEXT NOT NULL,
    comment    TEXT NOT NULL
) STRICT;
CREATE INDEX annotations_by_attachment ON annotations (attachment);

-- A pin that was made from one goes with it.
ALTER TABLE pins ADD COLUMN annotation INTEGER REFERENCES annotations ON DELETE CASCADE;
CREATE INDEX pins_by_annotation ON pins (annotation);
