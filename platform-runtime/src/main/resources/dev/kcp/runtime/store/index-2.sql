-- A copy of each long original, in short blocks. SQLite reads a value only whole, and a hit needs only its passage.
CREATE TABLE blocks (
    entry        INTEGER NOT NULL,
    start        INTEGER NOT NULL, -- the index of its first character in the text
    lines_before INTEGER NOT NULL,
    size         INTEGER NOT NULL, -- in bytes, before compression
    content      BLOB    NOT NULL, -- UTF-8 in the zlib format
    PRIMARY KEY (entry, start)
);
