SELECT json_build_object(
    'online', coalesce(sum(players), 0),
    'servers', count(*),
    'reports', (
        SELECT count(*) FROM admin.reports WHERE closed_at IS NULL
        AND account_id NOT IN (SELECT id FROM admin.accounts WHERE role IS NOT NULL AND role_rank(role) >= role_rank(@role))),
    'greeting', greeting(),
    'days', (SELECT json_agg(d ORDER BY day) FROM admin.players_by_day d WHERE day > (now() AT TIME ZONE 'UTC')::date - 30))
FROM admin.servers WHERE live
