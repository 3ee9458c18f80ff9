-- Those who have placed things in instance $1 of game $2, and are deleted or have not played it for $3 days.
SELECT owner_id FROM (SELECT DISTINCT owner_id FROM things WHERE instance_id = $1 AND owner_id IS NOT NULL AND NOT pile) owners
WHERE NOT EXISTS (SELECT FROM characters WHERE id = owner_id) OR (
    $3::integer > 0
    AND EXISTS (SELECT FROM belongings WHERE (character_id, game) = (owner_id, $2) AND now() - played_at > make_interval(days => $3))
    AND NOT EXISTS (
        SELECT FROM leases l JOIN live_servers s ON (s.id, s.run) = (l.server_id, l.run)
        JOIN runs r ON (r.server_id, r.run) = (s.id, s.run)
        WHERE l.character_id = owner_id AND r.game = $2)
)
ORDER BY owner_id LIMIT 50000
