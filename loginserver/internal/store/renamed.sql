-- Those who have been renamed, and whom a thing in instance $1 still knows by an old name.
SELECT id, name FROM characters c
WHERE account_id IN (SELECT account_id FROM audit WHERE action = 'update characters' AND after ? 'name') AND (
    EXISTS (SELECT FROM things WHERE instance_id = $1 AND owner_id = c.id AND NOT pile AND owner_name <> c.name)
    OR EXISTS (
        SELECT FROM things WHERE instance_id = $1 AND allowed @> jsonb_build_array(jsonb_build_object('id', c.id))
        AND NOT allowed @> jsonb_build_array(jsonb_build_object('id', c.id, 'name', c.name))))
LIMIT 1000
