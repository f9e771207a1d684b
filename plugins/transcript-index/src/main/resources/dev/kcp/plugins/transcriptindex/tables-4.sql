-- The title, the code of its Title.Rank, and the folder in which it was said.
ALTER TABLE transcript_index_conversations ADD title TEXT NOT NULL DEFAULT '';
ALTER TABLE transcript_index_conversations ADD title_rank INTEGER NOT NULL DEFAULT 0;
ALTER TABLE transcript_index_conversations ADD titled_in TEXT NOT NULL DEFAULT '';

-- The turns of a conversation, from 1; turn 0 is what precedes the first prompt. Each has the turn that it goes on from,
-- the place of its prompt, and the hashes of its records, in base 36 each followed by a comma.
CREATE TABLE transcript_index_turns (
    key TEXT NOT NULL, number INTEGER NOT NULL, session_id TEXT NOT NULL, parent INTEGER NOT NULL, part INTEGER NOT NULL,
    block INTEGER NOT NULL, hashes TEXT NOT NULL, PRIMARY KEY (key, number)
);

-- The start of each shell command and of its output. call is a hash of its id, or null if it was taken from stored text.
CREATE TABLE transcript_index_commands (
    key TEXT NOT NULL, call INTEGER, session_id TEXT NOT NULL, project TEXT NOT NULL, time INTEGER NOT NULL,
    part INTEGER NOT NULL, command TEXT NOT NULL, status TEXT NOT NULL DEFAULT '', exit_code INTEGER,
    preview TEXT NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX transcript_index_commands_by_call ON transcript_index_commands (key, call);
CREATE INDEX transcript_index_commands_by_time ON transcript_index_commands (time);

-- What was stored before lacks some text, its turns and its commands. Each transcript is read once more, and its entries
-- are matched with the first old_parts parts, so far up to matched_part and matched_block. While needs_backfill is set, the
-- title and the commands after that place have yet to be taken from the stored text.
ALTER TABLE transcript_index_conversations ADD old_parts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE transcript_index_conversations ADD matched_part INTEGER NOT NULL DEFAULT 1;
ALTER TABLE transcript_index_conversations ADD matched_block INTEGER NOT NULL DEFAULT 0;
ALTER TABLE transcript_index_conversations ADD needs_backfill INTEGER NOT NULL DEFAULT 0;
ALTER TABLE transcript_index_seen ADD old INTEGER NOT NULL DEFAULT 0;
CREATE INDEX transcript_index_to_backfill ON transcript_index_conversations (ended) WHERE needs_backfill;
UPDATE transcript_index_conversations SET old_parts = parts, needs_backfill = 1 WHERE parts > 0;
UPDATE transcript_index_conversations SET title = first_prompt, title_rank = 3, titled_in = project
WHERE first_prompt <> '' AND first_prompt NOT LIKE '/%';
UPDATE transcript_index_seen SET old = 1;
UPDATE transcript_index_cursors SET size = -1, byte_offset = 0;

-- A failure that was open at a transcript's end must not be settled by the commands at its start.
DELETE FROM transcript_index_errors WHERE NOT passed;
