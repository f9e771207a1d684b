-- Sets a database up for a team of kcp users. Run it as an administrator; a second run changes nothing. Then, for each member:
--   CREATE ROLE alice LOGIN IN ROLE kcp_member;
--   \password alice
\set ON_ERROR_STOP on
SELECT to_regclass('${schema}.format') IS NOT NULL AS is_set_up \gset
\if :is_set_up
\echo This database is set up for a team already. Nothing was changed.
\else
BEGIN;
CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;
DO $$ BEGIN CREATE ROLE kcp_member; EXCEPTION WHEN duplicate_object THEN NULL; END $$;
CREATE SCHEMA ${schema};
SELECT set_config('search_path', '${schema}, ' || extnamespace::regnamespace, true) FROM pg_extension WHERE extname = 'vector' \gset

${tables}
-- Members read all, and change only their own rows.
GRANT USAGE ON SCHEMA ${schema} TO kcp_member;
GRANT SELECT ON ALL TABLES IN SCHEMA ${schema} TO kcp_member;
GRANT INSERT (identity), UPDATE (model), DELETE ON homes TO kcp_member;
ALTER TABLE homes ADD CHECK (member <> 'kcp_member'); -- any member can SET ROLE to that
ALTER TABLE homes ENABLE ROW LEVEL SECURITY;
CREATE POLICY all_read ON homes FOR SELECT USING (true);
CREATE POLICY own_rows ON homes USING (member = current_user);
DO $$
DECLARE name text;
BEGIN
    FOREACH name IN ARRAY ARRAY['marks', 'documents', 'facets', 'passages', 'texts', 'unembedded', 'vectors'] LOOP
        EXECUTE format('GRANT INSERT, DELETE ON %I TO kcp_member', name);
        EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY', name);
        -- A policy with a condition for reading would keep the full-text index from being used.
        EXECUTE format('CREATE POLICY all_read ON %I FOR SELECT USING (true)', name);
        EXECUTE format('CREATE POLICY own_inserts ON %I FOR INSERT WITH CHECK (home IN (SELECT key FROM homes WHERE member = current_user))', name);
        EXECUTE format('CREATE POLICY own_deletes ON %I FOR DELETE USING (home IN (SELECT key FROM homes WHERE member = current_user))', name);
    END LOOP;
END $$;
COMMIT;
\endif
