-- Staff see only reports about those below them. A page starts at the report whose number it is given.
WITH visible AS NOT MATERIALIZED (
    SELECT id, at, reporter, account, "character", reason, closed_at AS closed, closed_by AS who FROM admin.reports
    WHERE account_id NOT IN (SELECT id FROM admin.accounts WHERE role IS NOT NULL AND role_rank(role) >= role_rank(@role))
), listed AS (
    SELECT *, row_number() OVER () AS place FROM (
        (SELECT * FROM visible WHERE NOT @closed AND closed IS NULL AND id >= @n::bigint ORDER BY id LIMIT @rows::integer + 1)
        UNION ALL
        (SELECT * FROM visible WHERE @closed AND closed IS NOT NULL AND (id <= @n OR @n = 0) ORDER BY id DESC LIMIT @rows + 1)
    ) either
)
SELECT json_build_object(
    'closed', @closed,
    'reports', json_agg(l ORDER BY place) FILTER (WHERE place <= @rows),
    'next', min(id) FILTER (WHERE place > @rows))
FROM listed l
