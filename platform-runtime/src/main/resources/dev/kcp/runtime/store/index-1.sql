CREATE TABLE identity (id TEXT NOT NULL);
INSERT INTO identity VALUES (lower(hex(randomblob(8))));

CREATE TABLE checkpoints (feed TEXT PRIMARY KEY, position INTEGER NOT NULL) WITHOUT ROWID;

-- A passage's key is its rowid in words. No key is used twice.
CREATE TABLE counter (next_key INTEGER NOT NULL);
INSERT INTO counter VALUES (1);

CREATE TABLE entries (
    key        INTEGER PRIMARY KEY, -- of the first passage; the others follow it
    id         TEXT    NOT NULL UNIQUE,
    collection TEXT    NOT NULL,
    project    TEXT    NOT NULL,
    time       INTEGER NOT NULL,
    group_name TEXT    NOT NULL,
    passages   BLOB    NOT NULL     -- for each, four 32-bit numbers: start, end, heading, and twice the words, plus 1 for code
);

CREATE TABLE facets (
    entry INTEGER NOT NULL,
    name  TEXT    NOT NULL,
    value TEXT    NOT NULL,
    PRIMARY KEY (entry, name, value)
) WITHOUT ROWID;

-- It is given terms that are already split, folded and stemmed, with spaces between them.
CREATE VIRTUAL TABLE words USING fts5 (terms, content = '', contentless_delete = 1, tokenize = 'ascii');
INSERT INTO words (words, rank) VALUES ('hashsize', 16000000);
INSERT INTO words (words, rank) VALUES ('automerge', 8);
CREATE VIRTUAL TABLE occurrences USING fts5vocab (words, instance);

-- Each word as it was written, folded. Typos and substrings are looked up here, not in the text.
CREATE TABLE vocabulary (key INTEGER PRIMARY KEY, word TEXT NOT NULL UNIQUE, term TEXT NOT NULL);
CREATE VIRTUAL TABLE trigrams USING fts5 (
    word, content = 'vocabulary', content_rowid = 'key', tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0
);

-- One for each model and distinct text. It outlasts its passages until the next sweep, since most come back after an edit.
CREATE TABLE vectors (
    key    INTEGER PRIMARY KEY AUTOINCREMENT,
    model  TEXT NOT NULL,
    digest BLOB NOT NULL, -- the first 16 bytes of the text's SHA-256
    vector BLOB NOT NULL, -- a 32-bit float, and for each dimension a signed byte to multiply it by
    UNIQUE (model, digest)
);

-- Which passage has which vector. seq only grows: the copy in memory reads on from the last one that it saw.
CREATE TABLE meanings (
    seq     INTEGER PRIMARY KEY AUTOINCREMENT,
    passage INTEGER NOT NULL,
    vector  INTEGER NOT NULL,
    UNIQUE (passage, vector)
);
