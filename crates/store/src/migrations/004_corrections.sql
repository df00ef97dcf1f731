-- The user's corrections to a file's key terms. All sessions of a project share them.
CREATE TABLE corrections (
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    path    TEXT NOT NULL,
    term    TEXT NOT NULL,
    -- NULL says that the contract has no such term.
    value   TEXT,
    PRIMARY KEY (path, project, term)
) STRICT;

-- They go with the project's last attachment of the file, however that goes.
CREATE TRIGGER corrections_go AFTER DELETE ON attachments BEGIN
    DELETE FROM corrections WHERE path = OLD.path AND project NOT IN (
        SELECT s.project FROM attachments a JOIN sessions s ON s.id = a.session WHERE a.path = OLD.path
    );
END;

-- They follow a file that has moved.
CREATE TRIGGER corrections_follow AFTER UPDATE OF path ON attachments WHEN NEW.path != OLD.path BEGIN
    INSERT OR IGNORE INTO corrections
    SELECT project, NEW.path, term, value FROM corrections
    WHERE path = OLD.path AND project = (SELECT project FROM sessions WHERE id = NEW.session);
    DELETE FROM corrections WHERE path = OLD.path AND project NOT IN (
        SELECT s.project FROM attachments a JOIN sessions s ON s.id = a.session WHERE a.path = OLD.path
    );
END;
