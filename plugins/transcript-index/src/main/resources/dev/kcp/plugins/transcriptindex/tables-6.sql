-- The revision of the reader that read a file, and that of the one from which a conversation was stored.
ALTER TABLE transcript_index_cursors ADD revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE transcript_index_conversations ADD revision INTEGER NOT NULL DEFAULT 0;

-- Tells at once whether an agent has any session here.
CREATE INDEX transcript_index_by_source ON transcript_index_conversations (source);
