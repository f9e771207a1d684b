-- A session, or a subagent of one. Times are epoch milliseconds.
-- kcp forget deletes rows by their columns session_id and project, here and in the tables below.
CREATE TABLE context_budget_ledgers (
    session_id  TEXT    NOT NULL,
    agent_id    TEXT    NOT NULL,
    project     TEXT    NOT NULL, -- the folder in which it began
    transcript  TEXT    NOT NULL,
    updated     INTEGER NOT NULL,
    window_size INTEGER NOT NULL,
    reported    INTEGER NOT NULL,
    added       INTEGER NOT NULL,
    calls       INTEGER NOT NULL,
    from_calls  INTEGER NOT NULL,
    alerted     INTEGER NOT NULL,
    since       INTEGER NOT NULL,
    snapshot    TEXT    NOT NULL,
    PRIMARY KEY (session_id, agent_id)
);
CREATE INDEX context_budget_ledgers_by_time ON context_budget_ledgers (updated);

-- What fills a context now.
CREATE TABLE context_budget_sources (
    session_id TEXT    NOT NULL,
    agent_id   TEXT    NOT NULL,
    project    TEXT    NOT NULL,
    name       TEXT    NOT NULL,
    tokens     INTEGER NOT NULL,
    uses       INTEGER NOT NULL,
    time       INTEGER NOT NULL
);
CREATE INDEX context_budget_sources_of ON context_budget_sources (session_id, agent_id);

-- What a snapshot is made from, oldest first.
CREATE TABLE context_budget_notes (
    session_id TEXT    NOT NULL,
    agent_id   TEXT    NOT NULL,
    project    TEXT    NOT NULL,
    kind       INTEGER NOT NULL,
    subject    TEXT    NOT NULL,
    detail     TEXT    NOT NULL,
    time       INTEGER NOT NULL
);
CREATE INDEX context_budget_notes_of ON context_budget_notes (session_id, agent_id);
