-- A permanent capture is the only copy of its text: it never expires, and is not evicted.
-- A table of its own, since a new column would lie behind content, and reading it would walk through every original.
CREATE TABLE permanent (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TRIGGER drop_permanent AFTER DELETE ON originals BEGIN
    DELETE FROM permanent WHERE id = old.id;
END;

-- In version 1, what was stored by kcp index is known by having a format other than text, and no path.
INSERT INTO permanent
SELECT id FROM originals
WHERE identity <> '' AND collection = 'outputs' AND fields ->> 'format' <> 'text' AND fields ->> 'path' IS NULL;

-- All of a large original, in the zlib format. Its row in originals then holds only an abridgement, for search.
CREATE TABLE slices (
    id      TEXT    NOT NULL,
    number  INTEGER NOT NULL, -- from 0
    size    INTEGER NOT NULL, -- in bytes, before compression
    content BLOB    NOT NULL,
    PRIMARY KEY (id, number)
);
CREATE TRIGGER drop_slices AFTER DELETE ON originals BEGIN
    DELETE FROM slices WHERE id = old.id;
END;

-- The time at which retention last looked at the clock, in epoch milliseconds.
CREATE TABLE clock (seen INTEGER NOT NULL);
INSERT INTO clock SELECT time FROM originals ORDER BY time DESC LIMIT 1;

-- Time that the clock skipped, and that the originals up to seq have not aged by. It is negative if the clock went back.
CREATE TABLE clock_jumps (seq INTEGER NOT NULL, millis INTEGER NOT NULL);
