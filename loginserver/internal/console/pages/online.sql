-- Servers are read one at a time, and only until the page is full.
WITH live AS (
    SELECT name, players FROM admin.servers WHERE live ORDER BY name
), listed AS (
    SELECT o.*, row_number() OVER () - @n::bigint AS place
    FROM live s, LATERAL (SELECT * FROM admin.online WHERE server = s.name ORDER BY "character") o
    WHERE @name::text IN ('', s.name) OFFSET @n LIMIT @rows::integer + 1
)
SELECT json_build_object(
    'server', @name,
    'servers', (SELECT json_agg(s) FROM live s),
    'players', json_agg(l ORDER BY place) FILTER (WHERE place <= @rows),
    'next', CASE WHEN count(*) > @rows THEN @n + @rows END)
FROM listed l
