t.id, kind, coalesce(name, ''), x, y, z, yaw, pile, coalesce(owner_id, 0), coalesce(owner_name, ''), coalesce(access, ''),
allowed, gathered, spent, timers, numbers, texts, (
    SELECT json_agg(i) FROM (
        SELECT slot, kind, count, serial, wear, numbers, texts FROM thing_items
        WHERE (instance_id, thing_id) = (t.instance_id, t.id) ORDER BY slot
    ) i
)
