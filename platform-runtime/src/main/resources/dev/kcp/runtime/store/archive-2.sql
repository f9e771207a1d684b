-- The columns after stage are those of StageFigures.
CREATE TABLE stage_usage (
    day           INTEGER NOT NULL, -- days since the epoch, by UTC
    event         TEXT    NOT NULL,
    plugin        TEXT    NOT NULL,
    stage         TEXT    NOT NULL,
    calls         INTEGER NOT NULL,
    nanos         INTEGER NOT NULL,
    slowest_nanos INTEGER NOT NULL,
    faults        INTEGER NOT NULL,
    cuts          INTEGER NOT NULL,
    removed       INTEGER NOT NULL,
    added         INTEGER NOT NULL,
    PRIMARY KEY (day, event, plugin, stage)
) WITHOUT ROWID;
