-- Updating the lease is the fence: it takes the same row lock as a redemption,
-- so a save lands wholly before the epoch rises or is refused.
WITH saves AS (
    SELECT * FROM unnest($5::bigint[], $6::bigint[], $7::boolean[], $8::real[], $9::real[], $10::real[], $11::real[], $12::bigint[], $13::text[])
        AS s (character_id, epoch, release, x, y, z, yaw, xp, stats)
), fenced AS (
    UPDATE leases l
    SET save_seq = $3,
        server_id = CASE WHEN NOT s.release THEN l.server_id END,
        handover_asked_at = CASE WHEN NOT s.release THEN l.handover_asked_at END
    FROM saves s
    WHERE (l.character_id, l.epoch, l.server_id, l.run) = (s.character_id, s.epoch, $1, $2) AND l.save_seq <= $3
    RETURNING s.*
), stored AS (
    INSERT INTO positions (character_id, world, x, y, z, yaw)
    SELECT character_id, $4, x, y, z, yaw FROM fenced WHERE x IS NOT NULL
    ON CONFLICT (character_id, world) DO UPDATE
    SET x = excluded.x, y = excluded.y, z = excluded.z, yaw = excluded.yaw
), earned AS (
    UPDATE characters c SET xp = f.xp, stats = f.stats::jsonb FROM fenced f WHERE c.id = f.character_id AND f.xp IS NOT NULL
), obeyed AS (
    DELETE FROM evictions e USING saves s WHERE s.release AND (e.server_id, e.run, e.character_id, e.epoch) = ($1, $2, s.character_id, s.epoch)
)
SELECT character_id, epoch FROM saves
EXCEPT
SELECT character_id, epoch FROM fenced
