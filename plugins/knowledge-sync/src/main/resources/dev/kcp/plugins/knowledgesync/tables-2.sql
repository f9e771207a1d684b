-- Version 1 stored text in other encodings garbled, and skipped UTF-16, so every file is read once more.
UPDATE knowledge_sync_files SET stamp = 0;

-- A sync in the background has no caller, so it finds git's config by the variables of the last one: NAME=value, one a line.
ALTER TABLE knowledge_sync_sources ADD COLUMN git_variables TEXT NOT NULL DEFAULT '';
