-- kcp forget deletes rows by their column project, which in each of these tables is a folder.
CREATE TABLE knowledge_sync_sources (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    label       TEXT    NOT NULL,
    project     TEXT    NOT NULL,
    glob        TEXT    NOT NULL,
    enrichments TEXT    NOT NULL,            -- with commas between
    guard       TEXT    NOT NULL,            -- the folder whose Read rules hold; empty if the user added it
    identity    TEXT    NOT NULL DEFAULT '', -- the folder's device and inode when it was last read
    synced      INTEGER NOT NULL DEFAULT 0   -- epoch milliseconds
);

-- A name may be stored masked, so a file is known by a hash of it.
CREATE TABLE knowledge_sync_files (
    id       INTEGER PRIMARY KEY,
    source   INTEGER NOT NULL,
    project  TEXT    NOT NULL,
    name     TEXT    NOT NULL, -- the path below the source
    stamp    INTEGER NOT NULL, -- of its size and time; 0 to have it read again
    digest   TEXT    NOT NULL,
    indexed  INTEGER NOT NULL,
    withheld INTEGER NOT NULL, -- by a Read rule
    problem  TEXT    NOT NULL
);
CREATE INDEX knowledge_sync_files_by_name ON knowledge_sync_files (source, name, stamp, withheld, indexed);
CREATE INDEX knowledge_sync_files_with_problems ON knowledge_sync_files (source) WHERE problem <> '';

-- The words by which a link can mean a file: its own name, and its aliases.
CREATE TABLE knowledge_sync_names (file INTEGER NOT NULL, project TEXT NOT NULL, word TEXT NOT NULL);
CREATE INDEX knowledge_sync_names_by_file ON knowledge_sync_names (file);
CREATE INDEX knowledge_sync_names_by_word ON knowledge_sync_names (word);

-- Links as they are written. They are resolved when asked for, so none goes stale as files come and go.
CREATE TABLE knowledge_sync_links (
    file INTEGER NOT NULL, project TEXT NOT NULL, word TEXT NOT NULL, target TEXT NOT NULL, heading TEXT NOT NULL,
    embed INTEGER NOT NULL, relative INTEGER NOT NULL, line INTEGER NOT NULL
);
CREATE INDEX knowledge_sync_links_by_file ON knowledge_sync_links (file);
CREATE INDEX knowledge_sync_links_by_word ON knowledge_sync_links (word);
