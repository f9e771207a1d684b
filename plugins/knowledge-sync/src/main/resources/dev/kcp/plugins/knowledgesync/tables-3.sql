-- The path by which the folder was added, if that leads through a link. privacy.exclude may name either.
ALTER TABLE knowledge_sync_sources ADD COLUMN link TEXT NOT NULL DEFAULT '';

-- The indexed notes that kcp exported. A note's name is made of its title, and may hold a mere part of forgotten text.
CREATE TABLE knowledge_sync_exports (file INTEGER PRIMARY KEY, title TEXT NOT NULL, is_index INTEGER NOT NULL);

-- Their lines that are from a stored text. An excerpt names the file or the command that it came from.
CREATE TABLE knowledge_sync_quotes (
    file INTEGER NOT NULL, origin TEXT NOT NULL, first_line INTEGER NOT NULL, last_line INTEGER NOT NULL,
    path TEXT NOT NULL, command TEXT NOT NULL
);
CREATE INDEX knowledge_sync_quotes_by_file ON knowledge_sync_quotes (file);

-- kcp forget deletes a text's row in the second table, also while this plugin is off, so a text that only the first
-- table has was forgotten.
CREATE TABLE knowledge_sync_quoted (id TEXT PRIMARY KEY);
CREATE TABLE knowledge_sync_origins (id TEXT PRIMARY KEY, session_id TEXT NOT NULL, project TEXT NOT NULL, time INTEGER NOT NULL);

-- Exported notes are recognised when they are read.
UPDATE knowledge_sync_files SET stamp = 0;
