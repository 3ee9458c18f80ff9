SELECT json_build_object(
    'report', json_build_object(
        'id', r.id, 'at', at, 'reporter', reporter, 'account', account, 'character', "character", 'reason', reason,
        'server', server, 'closed', closed_at, 'who', closed_by, 'note', note),
    'lines', (
        SELECT json_agg(line || jsonb_build_object(
            'reported', line->>'from' IN (SELECT name FROM admin.characters WHERE account_id = a.id)))
        FROM jsonb_array_elements(lines) line),
    'account', json_build_object(
        'name', name, 'role', role, 'below', true,
        'banned', banned, 'bannedUntil', banned_until, 'banReason', ban_reason,
        'muted', muted, 'mutedUntil', muted_until, 'muteReason', mute_reason),
    'sanctions', (SELECT json_agg(s) FROM (SELECT * FROM admin.sanctions WHERE account_id = a.id ORDER BY id DESC LIMIT 50) s))
FROM admin.reports r JOIN admin.accounts a ON a.id = r.account_id
WHERE r.id = @n AND role_rank(role) < role_rank(@role)
