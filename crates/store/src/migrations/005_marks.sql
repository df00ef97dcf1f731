-- The cells of a review table that the user has reviewed.
CREATE TABLE review_marks (
    review_column INTEGER NOT NULL REFERENCES review_columns ON DELETE CASCADE,
    attachment    INTEGER NOT NULL REFERENCES attachments ON DELETE CASCADE,
    -- The hash of the file that the user saw.
    version       TEXT,
    -- The user's own answer. NULL accepts the cell's.
    correction    TEXT,
    PRIMARY KEY (attachment, review_column)
) STRICT;
