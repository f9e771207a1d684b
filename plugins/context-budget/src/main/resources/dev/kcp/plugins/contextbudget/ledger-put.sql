INSERT INTO context_budget_ledgers (
    session_id, agent_id, project, transcript, updated,
    window_size, reported, added, calls, from_calls, alerted, since, snapshot
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
