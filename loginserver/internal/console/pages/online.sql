-- A page starts at the account whose id it is given, so that only its own players' names are read.
WITH listed AS (
    SELECT *, row_number() OVER (ORDER BY account_id) AS place FROM (
        SELECT account, "character", server, account_id FROM admin.whereabouts WHERE @name::text IN ('', server) AND account_id >= @n::bigint
        ORDER BY account_id LIMIT @rows::integer + 1
    ) page
)
SELECT json_build_object(
    'server', @name,
    'servers', (SELECT json_agg(s) FROM (SELECT name, players FROM admin.servers WHERE live ORDER BY name) s),
    'players', json_agg(l ORDER BY "character") FILTER (WHERE place <= @rows),
    'next', min(account_id) FILTER (WHERE place > @rows))
FROM listed l
