-- Records a heartbeat and returns the run's orders, and whether any of the server's saves are waiting.
-- If the run is not current or not this key's, there is no row.
SELECT (
    SELECT coalesce(json_agg(l), '[]') FROM (
        SELECT character_id, epoch FROM leases WHERE server_id = $1 AND run = $2 AND handover_asked_at IS NOT NULL
    ) l
), (
    SELECT json_agg(e) FROM (SELECT character_id, epoch, code, message FROM evictions WHERE server_id = $1 AND run = $2) e
), (
    SELECT json_agg(m) FROM (
        SELECT character_id, epoch, sanction('you are muted', muted_until, mute_reason) AS message
        FROM accounts a JOIN leases l ON l.account_id = a.id WHERE muted_until > now() AND server_id = $1 AND run = $2
    ) m
), EXISTS (SELECT FROM waiting_saves WHERE server_id = $1)
FROM record_heartbeat($1, $2, $3, $4, $5, $6, $7) recorded WHERE recorded
