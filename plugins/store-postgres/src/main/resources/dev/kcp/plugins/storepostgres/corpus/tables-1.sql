CREATE TABLE format (version integer NOT NULL);
INSERT INTO format VALUES (1);

-- One kcp home. A member who works on two machines has two.
CREATE TABLE homes (
    key      integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    member   text NOT NULL DEFAULT current_user,
    identity text NOT NULL,
    model    text NOT NULL DEFAULT '', -- the one that the table unembedded is about
    UNIQUE (member, identity)
);

-- How far a home has been read. It changes in the same transaction as the documents.
CREATE TABLE marks (
    home  integer NOT NULL REFERENCES homes ON DELETE CASCADE,
    name  text    NOT NULL,
    value text    NOT NULL,
    PRIMARY KEY (home, name)
);

CREATE TABLE documents (
    key          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    home         integer NOT NULL REFERENCES homes ON DELETE CASCADE,
    id           text    NOT NULL,
    digest       bigint  NOT NULL,
    collection   text    NOT NULL,
    title        text    NOT NULL,
    project      text    NOT NULL,
    project_name text    NOT NULL, -- by which teammates, whose paths differ, ask for it
    group_name   text    NOT NULL,
    fields       text[]  NOT NULL, -- names and values in turn
    UNIQUE (home, id),
    UNIQUE (key, home)
);
CREATE INDEX ON documents (project_name);

CREATE TABLE facets (
    document bigint  NOT NULL,
    home     integer NOT NULL,
    part     bigint  NOT NULL,
    name     text    NOT NULL,
    value    text    NOT NULL,
    FOREIGN KEY (document, home) REFERENCES documents (key, home) ON DELETE CASCADE
);
CREATE INDEX ON facets (document);
CREATE INDEX ON facets USING hash (name);

CREATE TABLE passages (
    key      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document bigint   NOT NULL,
    time     bigint   NOT NULL, -- epoch milliseconds
    part     bigint   NOT NULL, -- a hash of the group, or of the id where there is none
    whole    bigint   NOT NULL, -- the same, of the group that a subgroup is in
    digest   bigint   NOT NULL, -- of the text that is embedded
    home     integer  NOT NULL,
    start    integer  NOT NULL,
    stop     integer  NOT NULL,
    heading  integer  NOT NULL,
    code     boolean  NOT NULL,
    grouped  boolean  NOT NULL,
    words    tsvector NOT NULL,
    UNIQUE (key, home),
    FOREIGN KEY (document, home) REFERENCES documents (key, home) ON DELETE CASCADE
);
CREATE INDEX ON passages (document, start);
CREATE INDEX ON passages (time);
CREATE INDEX ON passages (digest);
-- Each search reads the pending list once for each word, so it is kept short.
CREATE INDEX ON passages USING gin (words) WITH (gin_pending_list_limit = 256);
-- The statistics then know the 3,000 commonest words.
ALTER TABLE passages ALTER words SET STATISTICS 300;

-- Apart from the passages, so that ranking reads fewer pages. A document is its texts in order, each between its gaps.
CREATE TABLE texts (
    passage bigint  PRIMARY KEY,
    home    integer NOT NULL,
    line    integer NOT NULL,
    title   text    NOT NULL,
    before  text    NOT NULL,
    text    text    NOT NULL,
    after   text    NOT NULL,
    FOREIGN KEY (passage, home) REFERENCES passages (key, home) ON DELETE CASCADE
);

CREATE TABLE unembedded (
    passage bigint  PRIMARY KEY,
    home    integer NOT NULL,
    FOREIGN KEY (passage, home) REFERENCES passages (key, home) ON DELETE CASCADE
);

-- The sketch has one size for every model, so that one index serves them all.
CREATE TABLE vectors (
    digest bigint   NOT NULL,
    home   integer  NOT NULL REFERENCES homes ON DELETE CASCADE,
    model  text     NOT NULL,
    sketch bit(512) NOT NULL,
    vector halfvec  NOT NULL,
    PRIMARY KEY (digest, home, model)
);
CREATE INDEX vectors_by_sketch ON vectors USING hnsw (sketch bit_hamming_ops);

-- The share of passages that has each common word. The statistics of a table with row security are its owner's alone.
CREATE FUNCTION common_words(wanted text[]) RETURNS TABLE (word text, share real)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT word, share
    FROM pg_stats, unnest(most_common_elems::text::text[], most_common_elem_freqs) AS common (word, share)
    WHERE schemaname = '${schema}' AND tablename = 'passages' AND attname = 'words' AND word = ANY (wanted)
$$;
