-- Adds documents with their passages and facets, which name them by id. The first two arguments are the home and its model.
WITH me AS (SELECT ?::integer AS home, ?::text AS model),
added AS (
    INSERT INTO documents (home, id, digest, collection, title, project, project_name, group_name, fields)
    SELECT home, id, digest, collection, title, project, project_name, group_name, fields
    FROM me, json_to_recordset(?::json) AS given (
        id text, digest bigint, collection text, title text, project text, project_name text, group_name text, fields text[])
    RETURNING key, home, id),
given AS (
    SELECT added.key AS document, home, given.*
    FROM added JOIN json_to_recordset(?::json) AS given (
        id text, time bigint, part bigint, whole bigint, digest bigint, start integer, stop integer, heading integer,
        code boolean, grouped boolean, words text, line integer, title text, before text, text text, after text) USING (id)),
placed AS (
    INSERT INTO passages (document, time, part, whole, digest, home, start, stop, heading, code, grouped, words)
    SELECT document, time, part, whole, digest, home, start, stop, heading, code, grouped, to_tsvector('english', words)
    FROM given ORDER BY time, document, start
    RETURNING key, document, start, stop, digest, home),
written AS (
    INSERT INTO texts
    SELECT key, placed.home, line, title, before, text, after FROM placed JOIN given USING (document, start, stop)),
queued AS (
    INSERT INTO unembedded
    SELECT key, placed.home FROM placed, me
    WHERE NOT EXISTS (SELECT FROM vectors v WHERE (v.digest, v.home, v.model) = (placed.digest, me.home, me.model)))
INSERT INTO facets
SELECT key, home, part, name, value
FROM added JOIN json_to_recordset(?::json) AS given (id text, part bigint, name text, value text) USING (id)
