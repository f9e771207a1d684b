-- A conversation is read back with the texts that it only points to.
CREATE INDEX transcript_index_repeats_by_part ON transcript_index_repeats (part, block);
