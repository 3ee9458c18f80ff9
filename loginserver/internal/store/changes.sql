-- See accept_changes in the migrations. The first thirteen parameters are those of saves.sql.
SELECT coalesce(fenced, ''), refused
FROM servers server, accept_changes($1, $2, $3, $4, ARRAY(
    SELECT (server.id, server.run, character_id, epoch, $4::bigint, server.world, release, x, y, z, yaw, xp, stats::jsonb)::waiting_saves
    FROM unnest($5::bigint[], $6::bigint[], $7::boolean[], $8::real[], $9::real[], $10::real[], $11::real[], $12::bigint[], $13::text[])
        AS s (character_id, epoch, release, x, y, z, yaw, xp, stats)
), $14::text::jsonb, nullif($15::text::jsonb, 'null'))
WHERE (server.id, server.run, server.key_id) = ($1, $2, $3)
