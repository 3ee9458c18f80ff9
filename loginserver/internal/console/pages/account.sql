-- Addresses are for admins alone.
SELECT json_build_object(
    'account', json_build_object(
        'name', name, 'role', role, 'created', created_at, 'below', role_rank(role) < role_rank(@role),
        'banned', banned, 'bannedUntil', banned_until, 'banReason', ban_reason,
        'muted', muted, 'mutedUntil', muted_until, 'muteReason', mute_reason),
    'characters', (
        SELECT json_agg(c) FROM (
            SELECT name, created_at AS created, (SELECT server FROM admin.online WHERE account = a.name AND "character" = c.name)
            FROM admin.characters c WHERE account_id = a.id ORDER BY id
        ) c),
    'sanctions', (SELECT json_agg(s) FROM (SELECT * FROM admin.sanctions WHERE account_id = a.id ORDER BY id DESC LIMIT 50) s),
    'reports', (
        SELECT json_agg(r) FROM (
            SELECT id, at, reporter, account, "character", reason, closed_at AS closed, closed_by AS who FROM admin.reports
            WHERE account_id = a.id AND role_rank(a.role) < role_rank(@role) ORDER BY at DESC LIMIT 20
        ) r),
    'visits', (
        SELECT json_agg(v) FROM (
            SELECT started_at AS started, in_words(ended_at - started_at) AS lasted, CASE @role WHEN 'admin' THEN address END AS address
            FROM admin.visits WHERE account_id = a.id ORDER BY started_at DESC LIMIT 20
        ) v),
    'others', (
        SELECT json_agg(o) FROM (
            SELECT account, last_visit AS last, banned, CASE @role WHEN 'admin' THEN abbrev(household::inet) END AS address
            FROM admin.same_address('account:' || a.name) LIMIT 20
        ) o),
    'items', (
        SELECT json_agg(i) FROM (
            SELECT holder, game, kind, CASE holder_kind WHEN 'mail' THEN 'mail' ELSE 'bag' END AS place, sum(count) AS count
            FROM admin.items WHERE account_id = a.id AND holder_kind IN ('character', 'mail') GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 4, 3
        ) i))
FROM admin.accounts a WHERE id = (SELECT admin.account_id('account:' || @name))
