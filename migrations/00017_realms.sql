-- How a realm's tiles and players are shared out. The login server decides which run should have which tile, and
-- these functions keep any decision safe. As in joining, scans and compiling are turned off.

-- +goose Up

-- The runs that are in a realm now. One that is crowded has well over its share of the players.
CREATE VIEW members AS
SELECT r.id, r.instance_id, r.server_id, r.capacity, s.players, s.draining, s.busy, s.players < s.capacity AS has_room,
    s.players > 1.25 * m.fullness * r.capacity + 32 AS crowded,
    EXISTS (SELECT FROM tile_loads WHERE run_id = r.id) AS reported,
    greatest(s.heartbeat_at, (SELECT max(b.heartbeat_at) FROM spare_heartbeats b WHERE (b.server_id, b.run) = (s.id, s.run))) AS heard_at
FROM runs r JOIN servers s ON (s.id, s.run) = (r.server_id, r.run) JOIN realms m USING (instance_id)
WHERE r.ended IS NULL;

-- +goose StatementBegin

-- Notes where a run's players are, unless that is NULL, and answers for its realm. There is no row if the run has just ended.
CREATE FUNCTION report_loads(member bigint, its_tiles integer[], its_players integer[])
RETURNS TABLE (realm bigint, age bigint, news boolean, deal_due boolean)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    me members := (SELECT m FROM members m WHERE id = member);
    shared realms := (SELECT r FROM realms r WHERE instance_id = me.instance_id);
BEGIN
    IF me.id IS NULL THEN
        RETURN;
    END IF;
    IF its_tiles IS NOT NULL THEN
        PERFORM set_config('synchronous_commit', 'off', true); -- the next heartbeat brings it again
        INSERT INTO tile_loads VALUES (member, its_tiles, its_players)
        ON CONFLICT (run_id) DO UPDATE SET tiles = excluded.tiles, players = excluded.players;
    END IF;
    realm := me.instance_id;
    deal_due := its_tiles IS NOT NULL AND (NOT me.reported OR me.draining OR NOT is_recent(shared.dealt_at, '0.9 seconds'));
    news := EXISTS (SELECT FROM tiles WHERE run_id = member AND NOT loaded)
        OR EXISTS (SELECT FROM tiles WHERE run_id = member AND recalled_at IS NOT NULL)
        OR EXISTS (SELECT FROM tiles WHERE heir = member)
        OR EXISTS (
            SELECT FROM things g WHERE instance_id = realm AND gift IS NOT NULL
            AND (SELECT run_id FROM tiles t WHERE (t.instance_id, t.tile) = (realm, g.tile)) = member);
    age := greatest(0, extract(epoch FROM clock_timestamp() - shared.started_at) * 1000000);
    RETURN NEXT;
END $$;

-- Ends those of a realm's runs that have stopped, died or kept a recalled tile. Silence counts only while other heartbeats
-- are getting through, since after an outage of the database or of the login servers every run looks dead.
CREATE FUNCTION end_failed_runs(realm realms) RETURNS TABLE (server text, why text)
LANGUAGE plpgsql AS $$
DECLARE
    member bigint;
BEGIN
    FOR member, server, why IN
        SELECT r.id, (SELECT name FROM servers WHERE id = r.server_id), CASE
            WHEN m.id IS NULL THEN 'it has stopped'
            WHEN NOT is_recent(m.heard_at, '6 seconds') AND NOT is_recent(realm.steady_since, '6 seconds')
                THEN 'it was silent, so its tiles were given to other servers'
            WHEN NOT is_recent(realm.steady_since, '1 minute')
                AND EXISTS (SELECT FROM tiles WHERE run_id = r.id AND recalled_at < now() - interval '1 minute')
                THEN 'it kept a tile for a minute after being told to release it'
        END
        FROM runs r LEFT JOIN members m ON m.id = r.id AND m.instance_id = realm.instance_id
        WHERE r.instance_id = realm.instance_id AND r.ended IS NULL
    LOOP
        -- One that is storing a batch is left until the next time.
        CONTINUE WHEN why IS NULL OR NOT EXISTS (SELECT FROM runs WHERE id = member FOR NO KEY UPDATE SKIP LOCKED);
        PERFORM end_run(member, why);
        RETURN NEXT;
    END LOOP;
END $$;

-- Takes the turn to deal a realm, for the rest of the transaction, and frees the tiles of runs that have ended. It
-- returns the realm's size and the runs that it ended, or no row if another has the turn.
CREATE FUNCTION begin_deal(wanted bigint) RETURNS TABLE (its_cols integer, its_rows integer, failed json)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    realm realms;
    unended bigint[];
BEGIN
    UPDATE realms
    SET steady_since = CASE WHEN is_recent(dealt_at, '2.5 seconds') THEN steady_since ELSE now() END,
        dealt_at = now(),
        fullness = (
            SELECT coalesce(sum(players)::real / nullif(sum(capacity) FILTER (WHERE NOT draining), 0), 0) FROM members
            WHERE instance_id = wanted AND is_recent(heard_at, '5 seconds'))
    WHERE instance_id = (SELECT instance_id FROM realms WHERE instance_id = wanted FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING * INTO realm;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    its_cols := realm.cols;
    its_rows := realm.rows;
    failed := (SELECT json_agg(f) FROM end_failed_runs(realm) f);
    -- Only a deal gives a tile to a run, or names it as an heir, so no owner is too new to be among these.
    unended := ARRAY(SELECT id FROM runs WHERE instance_id = wanted AND ended IS NULL);
    PERFORM pass_tiles(wanted, ARRAY(SELECT tile FROM tiles WHERE instance_id = wanted AND run_id IS NOT NULL AND run_id <> ALL (unended)));
    RETURN NEXT;
END $$;

-- Gives out tiles that have no owner, and recalls the others. One that has changed hands since it was read is left alone.
CREATE FUNCTION move_tiles(realm bigint, moved integer[], epochs bigint[], takers bigint[]) RETURNS void
LANGUAGE plpgsql SET jit = off SET plan_cache_mode = force_custom_plan AS $$
BEGIN
    PERFORM commit_durably();
    UPDATE tiles t SET heir = m.taker, recalled_at = coalesce(recalled_at, now())
    FROM unnest(moved, epochs, takers) m (tile, epoch, taker)
    WHERE t.instance_id = realm AND t.tile = m.tile AND t.epoch = m.epoch;
    PERFORM pass_tiles(realm, ARRAY(SELECT tile FROM tiles WHERE instance_id = realm AND run_id IS NULL AND heir IS NOT NULL));
END $$;

-- Returns the server that a character should join, for one who asks for a server. In a realm that is the owner of the tile
-- where it stands, if that can well take it, and otherwise about the emptiest. Chance spreads those who come between heartbeats.
CREATE FUNCTION route_ticket(asked bigint, wanted bigint, OUT server bigint, OUT realm text, OUT busy boolean)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    its_realm bigint := realm_of(asked);
    owner bigint;
BEGIN
    IF its_realm IS NULL THEN
        SELECT asked, '', false INTO server, realm, busy;
        RETURN;
    END IF;
    SELECT i.name, (
        SELECT coalesce(heir, run_id) FROM tiles WHERE instance_id = its_realm AND tile = (
            SELECT tile_of(x, z, cols, rows) FROM positions WHERE character_id = wanted AND world = i.world)
    ) INTO realm, owner
    FROM instances i JOIN realms r ON r.instance_id = i.id WHERE i.id = its_realm;
    SELECT server_id, m.busy INTO server, busy FROM members m
    WHERE instance_id = its_realm AND NOT draining AND is_recent(heard_at, '5 seconds')
    ORDER BY m.busy, has_room DESC, reported DESC, is_recent(heard_at, '2.5 seconds') DESC, (id = owner AND NOT crowded) IS TRUE DESC,
        (players + (8 + players / 8.0) * random()) / greatest(capacity, 1)
    LIMIT 1;
END $$;
-- +goose StatementEnd

CREATE VIEW admin.tiles AS
SELECT w.name AS realm, t.tile % 256 AS x, t.tile / 256 AS z, s.name AS server,
    CASE
        WHEN s.id IS NULL THEN 'unowned'
        WHEN t.heir IS NOT NULL THEN 'recalled'
        WHEN NOT t.loaded THEN 'loading'
        ELSE 'running'
    END AS state,
    next.name AS next_server, coalesce(l.players, 0) AS players, t.epoch, w.game, w.world
FROM tiles t JOIN instances w ON w.id = t.instance_id
LEFT JOIN (runs r JOIN servers s ON (s.id, s.run) = (r.server_id, r.run)) ON r.id = t.run_id AND r.ended IS NULL
LEFT JOIN (runs h JOIN servers next ON next.id = h.server_id) ON h.id = t.heir
LEFT JOIN (
    SELECT m.instance_id, u.tile, sum(u.players) AS players
    FROM members m JOIN tile_loads ON run_id = m.id, unnest(tile_loads.tiles, tile_loads.players) u (tile, players)
    WHERE is_recent(m.heard_at, '5 seconds') GROUP BY m.instance_id, u.tile
) l ON (l.instance_id, l.tile) = (t.instance_id, t.tile);

COMMENT ON VIEW admin.tiles IS 'Each 128 m square of each realm, counted from the north-west, with the server that owns it '
    'and how many players stand in it. The state is unowned, loading, running, or recalled for next_server.';
