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
