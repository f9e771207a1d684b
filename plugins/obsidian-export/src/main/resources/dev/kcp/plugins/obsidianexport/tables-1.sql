CREATE TABLE obsidian_export_vaults (
    path     TEXT PRIMARY KEY,
    identity TEXT    NOT NULL, -- the folder's device and inode when kcp last wrote there
    due      INTEGER NOT NULL  -- how often something was forgotten since its notes were last cleaned
);

-- The stored texts that notes quote without naming their session and folder. kcp forget deletes a text's row in the
-- second table, also while this plugin is off, so a text that only the first table has was forgotten.
CREATE TABLE obsidian_export_quoted (id TEXT PRIMARY KEY);
CREATE TABLE obsidian_export_origins (id TEXT PRIMARY KEY, session_id TEXT NOT NULL, project TEXT NOT NULL);
