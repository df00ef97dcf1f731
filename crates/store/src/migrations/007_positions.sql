-- A column with a stance is a house position, which its cells give a verdict on.
ALTER TABLE review_columns ADD COLUMN stance TEXT NOT NULL DEFAULT 'null';

-- Each is kept as the file that it would be shared as.
CREATE TABLE playbooks (
    key  TEXT PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;
