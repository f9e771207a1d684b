-- What the model got in place of an original. One output can be shortened in several ways, as at a command's second run.
-- It counts towards the original's size. Cuts that were made before this table are in originals.shown.
CREATE TABLE replacements (
    number     INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT    NOT NULL,
    time       INTEGER NOT NULL, -- when it was last shown, in epoch milliseconds
    session_id TEXT    NOT NULL,
    subagent   TEXT    NOT NULL, -- empty in the main conversation
    project    TEXT    NOT NULL,
    is_fold    INTEGER NOT NULL,
    chars      INTEGER NOT NULL, -- its length before masking
    sources    TEXT    NOT NULL, -- for each line, its number in the original or 0; then p if it is a part, and m if it is masked
    shown      TEXT    NOT NULL  -- empty if it was too long
);
CREATE INDEX replacements_by_original ON replacements (id, session_id);
CREATE INDEX replacements_by_time ON replacements (time) WHERE NOT is_fold;
CREATE INDEX folds_by_session ON replacements (session_id, subagent, time) WHERE is_fold;
CREATE TRIGGER drop_replacements AFTER DELETE ON originals BEGIN
    DELETE FROM replacements WHERE id = old.id;
END;
