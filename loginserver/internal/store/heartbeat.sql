-- Records a heartbeat and returns the run's orders, whether any of the server's saves are waiting, and its id if it is in a realm.
-- If the run is not current, is not this key's or has been ended, there is no row.
SELECT (
    SELECT coalesce(json_agg(l), '[]') FROM (
        SELECT character_id, epoch FROM leases WHERE server_id = $1 AND run = $2 AND handover_asked_at IS NOT NULL
    ) l
), (
    SELECT json_agg(e) FROM (
        SELECT character_id, epoch, code, message FROM evictions WHERE server_id = $1 AND run = $2
        UNION ALL
        SELECT character_id, epoch, 'maintenance', why_closed() FROM leases l
        WHERE why_closed() IS NOT NULL AND ARRAY[server_id, run] = ARRAY[$1, $2] AND character_id IS NOT NULL
        AND account_id NOT IN (SELECT id FROM accounts WHERE role IS NOT NULL)
    ) e
), (
    SELECT json_agg(m) FROM (
        SELECT character_id, epoch, sanction('you are muted', muted_until, mute_reason) AS message
        FROM accounts a JOIN leases l ON l.account_id = a.id WHERE muted_until > now() AND server_id = $1 AND run = $2
    ) m
), (
    -- If there is too much mail for one answer, everyone's oldest comes first.
    SELECT json_agg(m ORDER BY id) FROM (
        SELECT l.character_id, l.epoch, m.id, m.kind, m.count
        FROM runs r JOIN instances i ON i.id = r.instance_id
        JOIN leases l ON ARRAY[l.server_id, l.run] = ARRAY[r.server_id, r.run]
        JOIN mail m ON (m.character_id, m.game) = (l.character_id, r.game) AND m.kind = ANY (i.kinds)
        WHERE r.server_id = $1 AND r.run = $2
        ORDER BY row_number() OVER (PARTITION BY m.character_id ORDER BY m.id) LIMIT 4000
    ) m
), (
    -- Half a minute outlasts a restart of the login server.
    SELECT json_agg(a ORDER BY id) FROM (
        SELECT id, message FROM announcements WHERE at BETWEEN now() - interval '30 seconds' AND now() ORDER BY id DESC LIMIT 20
    ) a
), greeting(), EXISTS (SELECT FROM waiting_saves WHERE server_id = $1),
coalesce((SELECT id FROM runs WHERE server_id = $1 AND run = $2 AND in_realm), 0)
FROM record_heartbeat($1, $2, $3, $4, $5, $6, $7) recorded WHERE recorded
