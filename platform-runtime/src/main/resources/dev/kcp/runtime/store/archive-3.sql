-- The columns of plugins' tables that hold no user text, and that forgetting leaves alone.
CREATE TABLE verbatim_columns (
    table_name  TEXT NOT NULL COLLATE NOCASE,
    column_name TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (table_name, column_name)
) WITHOUT ROWID;

-- Where plugins have copied stored text to, outside kcp's folder.
CREATE TABLE outside_copies (
    plugin TEXT    NOT NULL,
    place  TEXT    NOT NULL,
    behind INTEGER NOT NULL DEFAULT 0, -- 1 if something was forgotten while the plugin was not running
    PRIMARY KEY (plugin, place)
) WITHOUT ROWID;

-- In version 1, only this set of tables shows that a home has shared anything.
INSERT INTO outside_copies (plugin, place)
SELECT 'store-postgres', 'the team''s server' FROM schema_versions WHERE name = 'store-postgres/bookmark';
