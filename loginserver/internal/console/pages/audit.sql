-- A page starts at the entry whose number it is given. With a name, it has what was done to that account, or by it.
WITH earlier AS NOT MATERIALIZED (
    SELECT * FROM admin.audit_log WHERE id <= @n::bigint OR @n = 0
), wanted AS (
    SELECT admin.account_id('account:' || @name) AS id WHERE @name <> ''
), listed AS (
    SELECT *, row_number() OVER (ORDER BY id DESC) AS line FROM (
        (SELECT * FROM earlier WHERE @name = '' ORDER BY id DESC LIMIT @rows::integer + 1)
        UNION
        (SELECT * FROM earlier WHERE account_id = (SELECT id FROM wanted) ORDER BY id DESC LIMIT @rows + 1)
        UNION
        (SELECT * FROM earlier WHERE actor_id = (SELECT id FROM wanted) ORDER BY id DESC LIMIT @rows + 1)
    ) entries
)
SELECT json_build_object(
    'name', @name,
    'entries', json_agg(json_build_object(
        'at', at, 'actor', actor, 'role', as_role, 'place', nullif(application, 'ridgeline'),
        'action', action, 'subject', subject,
        'account', (SELECT name FROM admin.accounts WHERE id = account_id),
        'changes', (
            SELECT json_agg(json_build_object('field', field, 'before', before->>field, 'after', after->>field))
            FROM jsonb_object_keys(coalesce(after, before)) field WHERE field NOT IN ('id', 'account_id', 'created_at'))
    ) ORDER BY line) FILTER (WHERE line <= @rows),
    'next', max(id) FILTER (WHERE line > @rows))
FROM listed
