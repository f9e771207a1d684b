-- Lists the documents of the collection memories by project. kcp forget deletes rows by session_id and project.
CREATE TABLE transcript_index_notes (id TEXT PRIMARY KEY, project TEXT NOT NULL, session_id TEXT NOT NULL) WITHOUT ROWID;
