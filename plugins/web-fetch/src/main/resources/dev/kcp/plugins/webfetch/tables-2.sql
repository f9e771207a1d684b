-- `rest` is the capture with the text that extraction left out, or empty.
ALTER TABLE web_fetch_pages ADD COLUMN rest TEXT NOT NULL DEFAULT '';
-- Older rows lack that text, and revalidation would keep them for ever. Without validators they are downloaded when stale.
UPDATE web_fetch_pages SET trail = json_set(trail, '$.etag', '', '$.modified', '') WHERE json_valid(trail);
