-- See accept_saves in the migrations. If the run is not current or not this key's, there is no row.
SELECT (
    SELECT coalesce(json_agg(json_build_object('character_id', refused_character, 'epoch', refused_epoch)), '[]')
    FROM accept_saves(server.id, ARRAY(
        SELECT (server.id, server.run, character_id, epoch, $4::bigint, server.world,
            release, x, y, z, yaw, xp, stats::jsonb)::waiting_saves
        FROM unnest($5::bigint[], $6::bigint[], $7::boolean[], $8::real[], $9::real[], $10::real[], $11::real[], $12::bigint[], $13::text[])
            AS s (character_id, epoch, release, x, y, z, yaw, xp, stats)))
)
FROM servers server WHERE (id, run, key_id) = ($1, $2, $3)
