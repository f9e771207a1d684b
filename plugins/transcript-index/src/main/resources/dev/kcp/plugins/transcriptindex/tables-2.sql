-- The size of the context at each reply, as PART:TOKENS with spaces between. A row holds the replies of one batch.
CREATE TABLE transcript_index_growth (
    key TEXT NOT NULL, session_id TEXT NOT NULL, project TEXT NOT NULL, sizes TEXT NOT NULL
);
CREATE INDEX transcript_index_growth_by_key ON transcript_index_growth (key);
