SELECT json_build_object(
    'motd', motd,
    'maintenance', maintenance_notice(maintenance_at - now(), maintenance_reason),
    'servers', (
        SELECT json_agg(s) FROM (
            SELECT name, game, world, realm, live, busy, players, capacity, nullif(heartbeat_at, '-infinity') AS heard
            FROM admin.servers ORDER BY live DESC, name LIMIT 500
        ) s))
FROM admin.settings
