-- Up to $3 of an instance's things, from an id on, with their items.
SELECT id, kind, coalesce(name, ''), x, y, z, yaw, pile, coalesce(owner_id, 0), coalesce(owner_name, ''), coalesce(access, ''),
    allowed, gathered, spent, timers, numbers, texts, (
        SELECT json_agg(i) FROM (
            SELECT slot, kind, count, serial, wear, numbers, texts FROM thing_items WHERE (instance_id, thing_id) = ($1, t.id) ORDER BY slot
        ) i
    )
FROM things t WHERE instance_id = $1 AND id >= $2 ORDER BY id LIMIT $3
