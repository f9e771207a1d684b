-- The transcripts show the sessions as they were with kcp, so what it saved is added to their sizes.
SELECT sum(tokens + net) AS size, sum(net) AS net
FROM (SELECT session_id, sum(baseline - shown - added - read_back) AS net FROM token_usage WHERE day > ? GROUP BY session_id)
LEFT JOIN session_sizes USING (session_id)
WHERE tokens IS NOT NULL OR session_id = ''
