-- The results that a fold has replaced. While a session holds one, it neither expires nor is evicted.
CREATE TABLE holds (id TEXT NOT NULL, session_id TEXT NOT NULL, PRIMARY KEY (id, session_id)) WITHOUT ROWID;
CREATE INDEX holds_by_session ON holds (session_id);
CREATE TRIGGER drop_holds AFTER DELETE ON originals BEGIN
    DELETE FROM holds WHERE id = old.id;
END;

-- The sessions that have stubs, or may have copied some.
CREATE TABLE holders (
    session_id TEXT PRIMARY KEY,
    project    TEXT    NOT NULL,
    time       INTEGER NOT NULL, -- when it was last heard of, in epoch milliseconds
    transcript TEXT    NOT NULL, -- empty if the client has named none
    is_fork    INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TRIGGER release_holds AFTER DELETE ON holders BEGIN
    DELETE FROM holds WHERE session_id = old.session_id;
END;
