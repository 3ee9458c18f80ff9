WITH found AS (
    SELECT account_id, "character" FROM admin.find(@name)
    UNION ALL
    (SELECT account_id, NULL FROM (
        SELECT account_id, started_at FROM admin.visits
        WHERE @role::text = 'admin' AND household = household(@address) ORDER BY started_at DESC LIMIT 2000
    ) recent GROUP BY account_id ORDER BY max(started_at) DESC LIMIT 50)
)
SELECT json_build_object('asked', @name::text, 'found', json_agg(f))
FROM (
    SELECT a.* FROM found, LATERAL (
        SELECT name AS account, "character", role, banned, muted, created_at AS created FROM admin.accounts WHERE id = account_id LIMIT 1
    ) a
) f
