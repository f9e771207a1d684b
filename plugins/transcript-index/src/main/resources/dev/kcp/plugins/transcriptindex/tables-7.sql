-- The time up to which a conversation stays as an earlier revision of its reader stored it, since its files lack some of it.
ALTER TABLE transcript_index_conversations ADD kept_until INTEGER NOT NULL DEFAULT 0;
