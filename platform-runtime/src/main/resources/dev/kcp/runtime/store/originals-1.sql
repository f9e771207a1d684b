CREATE TABLE identity (id TEXT NOT NULL);
INSERT INTO identity VALUES (lower(hex(randomblob(8))));

-- content is last, so that reading the other columns never walks through it.
CREATE TABLE originals (
    seq        INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT    NOT NULL UNIQUE,
    time       INTEGER NOT NULL, -- epoch milliseconds
    session_id TEXT    NOT NULL,
    project    TEXT    NOT NULL,
    title      TEXT    NOT NULL,
    collection TEXT    NOT NULL DEFAULT 'outputs',
    label      TEXT    NOT NULL DEFAULT '', -- empty unless it is a capture
    identity   TEXT    NOT NULL DEFAULT '', -- a digest of what a capture is a version of
    fields     TEXT    NOT NULL DEFAULT '{}',
    listed     INTEGER NOT NULL DEFAULT 1,  -- 0 once there is a newer version: search leaves it out
    size       INTEGER NOT NULL,
    content    BLOB    NOT NULL
);
CREATE INDEX originals_by_age ON originals (time, id, size);
CREATE INDEX captures ON originals (identity) WHERE identity <> '';

-- The latest deletions, for every index to follow, also one that is not in use just now. Replacing a row is none.
CREATE TABLE removals (seq INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL);
CREATE TRIGGER note_removal AFTER DELETE ON originals BEGIN
    INSERT INTO removals (id) VALUES (old.id);
    DELETE FROM removals WHERE seq <= (SELECT max(seq) FROM removals) - 1000000;
END;
CREATE TRIGGER note_newer_version AFTER UPDATE OF listed ON originals BEGIN
    INSERT INTO removals (id) VALUES (old.id);
END;
