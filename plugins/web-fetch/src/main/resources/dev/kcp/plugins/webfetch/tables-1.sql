-- The text of a page is its capture; this says how it was fetched. `request` is a digest of the URL that was asked for,
-- since masking would make two URLs that differ in a token look alike.
CREATE TABLE web_fetch_pages (
    request TEXT PRIMARY KEY,
    capture TEXT NOT NULL,
    checked INTEGER NOT NULL,
    session_id TEXT NOT NULL,
    project TEXT NOT NULL,
    trail TEXT NOT NULL
);
CREATE INDEX web_fetch_pages_by_age ON web_fetch_pages (checked);
