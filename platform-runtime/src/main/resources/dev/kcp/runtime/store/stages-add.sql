INSERT INTO stage_usage VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT DO UPDATE SET
    calls = calls + excluded.calls,
    nanos = nanos + excluded.nanos,
    slowest_nanos = max(slowest_nanos, excluded.slowest_nanos),
    faults = faults + excluded.faults,
    cuts = cuts + excluded.cuts,
    removed = removed + excluded.removed,
    added = added + excluded.added
