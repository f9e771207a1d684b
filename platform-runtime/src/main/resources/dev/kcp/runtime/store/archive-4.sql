-- What kcp did to each context, and when. The columns after time are those of Change.
CREATE TABLE context_changes (
    session_id TEXT    NOT NULL,
    project    TEXT    NOT NULL,
    subagent   TEXT    NOT NULL, -- empty in the main conversation
    time       INTEGER NOT NULL, -- epoch milliseconds
    kind       TEXT    NOT NULL,
    tool       TEXT    NOT NULL,
    amount     INTEGER NOT NULL
);
CREATE INDEX context_changes_by_session ON context_changes (session_id, kind);

-- Each session's requests, priced with those changes. Kept here, since the client deletes its transcripts.
CREATE TABLE bills (
    session_id TEXT    NOT NULL,
    project    TEXT    NOT NULL,
    day        INTEGER NOT NULL, -- days since the epoch, by UTC
    item       TEXT    NOT NULL,
    tool       TEXT    NOT NULL,
    count      INTEGER NOT NULL,
    tokens     REAL    NOT NULL,
    cost       REAL    NOT NULL,
    PRIMARY KEY (session_id, day, item, tool)
) WITHOUT ROWID;
