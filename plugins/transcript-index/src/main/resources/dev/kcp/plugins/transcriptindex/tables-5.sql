-- A page of sessions, their count and their folders are read from these alone.
CREATE INDEX transcript_index_sessions_by_end ON transcript_index_conversations (ended, project, title)
WHERE agent_id = '' AND parts > 0;
CREATE INDEX transcript_index_sessions_by_folder ON transcript_index_conversations (project, ended)
WHERE agent_id = '' AND parts > 0;
