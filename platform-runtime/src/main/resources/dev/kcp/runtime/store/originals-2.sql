-- What the model got, if the row is a cut; empty if that was too long. It counts towards size.
-- It lies behind content, so a list asks only whether it is null and how long it is, which the row's header tells.
ALTER TABLE originals ADD COLUMN shown TEXT;
