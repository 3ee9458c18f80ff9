-- What the console needs to show one account, or a search, without reading every account.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply

-- +goose StatementBegin
CREATE FUNCTION admin.account_id(name text) RETURNS bigint
LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT account_named($1);
$$;

-- The indexes of names follow the database's collation, in which names that start alike are close but may not be
-- neighbours: many pass over punctuation and accents. So the next 500 are read, and sifted.
CREATE FUNCTION admin.find(start text) RETURNS TABLE (account text, "character" text, account_id bigint)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
DECLARE
    wanted text := name_key(trim(start));
BEGIN
    RETURN QUERY
    WITH near AS (
        (SELECT name_key(name) AS key, NULL AS name, id FROM accounts WHERE name_key(name) >= wanted ORDER BY 1 LIMIT 500)
        UNION ALL
        (SELECT name_key(name), name, c.account_id FROM characters c WHERE name_key(name) >= wanted ORDER BY 1 LIMIT 500)
    ), found AS (
        SELECT id, min(key) AS key, min(name) AS name FROM near WHERE starts_with(key, wanted) GROUP BY id ORDER BY 2 LIMIT 50
    )
    SELECT a.name, f.name, a.id FROM found f JOIN accounts a USING (id) ORDER BY f.key;
END $$;

-- Every account that has ever played has a lease, and left to itself the planner would read them all.
CREATE FUNCTION admin.players_on(server text) RETURNS TABLE (account_id bigint, character_id bigint)
LANGUAGE sql STABLE SECURITY DEFINER ROWS 100 SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
    SELECT account_id, character_id FROM leases
    WHERE ARRAY[server_id, run] = (SELECT ARRAY[id, run] FROM live_servers WHERE name = server) AND character_id IS NOT NULL;
$$;
-- +goose StatementEnd

CREATE OR REPLACE VIEW admin.items AS
SELECT 'character' AS holder_kind, c.name AS holder, kind, count, game, NULL::text AS world, NULL::text AS instance,
    slot, serial, wear, coalesce(numbers, '{}') || coalesce(texts, '{}') AS fields, c.account_id
FROM character_items JOIN characters c ON c.id = character_id
UNION ALL
SELECT CASE WHEN t.pile THEN 'ground' ELSE 'thing' END, t.id::text, i.kind, count, w.game, w.world, w.name,
    slot, serial, wear, coalesce(i.numbers, '{}') || coalesce(i.texts, '{}'), NULL
FROM thing_items i JOIN things t ON (t.instance_id, t.id) = (i.instance_id, i.thing_id) JOIN instances w ON w.id = i.instance_id
UNION ALL
SELECT 'mail', c.name, kind, count, game, NULL, NULL, NULL, NULL, NULL, '{}', c.account_id
FROM mail JOIN characters c ON c.id = character_id WHERE count > 0;

CREATE VIEW admin.whereabouts AS
SELECT (SELECT name FROM accounts WHERE id = l.account_id) AS account,
    (SELECT name FROM characters WHERE id = l.character_id) AS character,
    s.name AS server,
    (SELECT x FROM positions WHERE character_id = l.character_id AND world = s.world),
    (SELECT z FROM positions WHERE character_id = l.character_id AND world = s.world),
    l.account_id
FROM live_servers s, admin.players_on(s.name) l;

COMMENT ON FUNCTION admin.account_id IS 'Returns the id of an account, by which the views of its visits, items and sanctions are quick.';
COMMENT ON FUNCTION admin.find IS 'Lists up to 50 accounts whose name, or one of whose characters'' names, starts with a text.';
COMMENT ON FUNCTION admin.players_on IS 'Lists the ids of those who are playing on a game server.';
COMMENT ON VIEW admin.whereabouts IS 'Where each character that is being played was last saved.';

REVOKE EXECUTE ON FUNCTION admin.account_id, admin.find, admin.players_on FROM PUBLIC;
