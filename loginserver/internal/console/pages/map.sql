WITH running AS (
    SELECT row_number() OVER (ORDER BY realm, game, world) - 1 AS number, realm AS name, game, world, array_agg(name) AS servers
    FROM admin.servers WHERE live AND realm IS NOT NULL GROUP BY realm, game, world
), shown AS (
    SELECT * FROM running ORDER BY number <> @n, number LIMIT 1
)
SELECT json_build_object(
    'realms', (SELECT json_agg(r) FROM (SELECT *, number = (SELECT number FROM shown) AS shown FROM running) r),
    'tiles', (
        SELECT json_agg(t) FROM (
            SELECT x, z, server, players FROM admin.tiles t JOIN shown s ON (t.realm, t.game, t.world) = (s.name, s.game, s.world)
        ) t),
    'players', (
        SELECT json_agg(p) FROM (
            SELECT account, "character", round(x) AS x, round(z) AS z
            FROM shown, unnest(servers) member, LATERAL (
                SELECT * FROM admin.whereabouts WHERE server = member LIMIT 1000 / cardinality(servers)
            ) w
            WHERE abs(x) + abs(z) < 'Infinity'
        ) p))
