-- Runs, and how leases pass between them. One rule keeps an item from being doubled: whoever takes a character or a
-- tile from a run that stores things calls end_run first, and only then reads what was stored. The rule is kept here,
-- so that it also binds login servers of the release before, which call the functions that are replaced.

-- +goose Up

-- +goose StatementBegin

-- A game server acts on what it is told is stored, so that must outlive a crash, however the database is set up.
CREATE FUNCTION commit_durably() RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
END $$;

-- Waits for a batch of the run that is being stored, and refuses all that come later.
CREATE FUNCTION end_run(which bigint, why text) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM commit_durably();
    UPDATE runs SET ended = why WHERE id = which AND ended IS NULL;
END $$;

-- Ends the runs of an instance, so that it can be run in another way. While any is live it fails instead, with
-- object_in_use, that server's name for a message, and the reason for a detail.
CREATE FUNCTION clear_instance(instance bigint, reason text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    holder runs;
    rival text;
BEGIN
    FOR holder IN SELECT * FROM runs WHERE instance_id = instance AND ended IS NULL ORDER BY id LOOP
        rival := (SELECT name FROM live_servers WHERE (id, run) = (holder.server_id, holder.run));
        IF rival IS NOT NULL THEN
            RAISE object_in_use USING MESSAGE = rival, DETAIL = reason;
        END IF;
        PERFORM end_run(holder.id, 'it was silent, so its world was given to another server');
    END LOOP;
    DELETE FROM realms WHERE instance_id = instance;
    DELETE FROM tiles WHERE instance_id = instance;
END $$;

-- Makes a realm of an instance that has been cleared.
CREATE FUNCTION found_realm(instance bigint, asked realms) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO realms (instance_id, terrain, compatibility, cols, rows)
    VALUES (instance, asked.terrain, asked.compatibility, asked.cols, asked.rows);
    INSERT INTO tiles (instance_id, tile)
    SELECT instance, 256 * z + x FROM generate_series(0, asked.rows - 1) z, generate_series(0, asked.cols - 1) x;
    UPDATE things SET tile = tile_of(x, z, asked.cols, asked.rows)
    WHERE instance_id = instance AND tile <> tile_of(x, z, asked.cols, asked.rows);
END $$;

-- Gives a new run an instance: all of it, or a place in its realm if joining, which is a loginapi.RealmRequest, is not NULL.
CREATE FUNCTION lease_instance(taker runs, place text, instance text, its_kinds text[], joining jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    wanted bigint;
    realm realms;
    asked realms := jsonb_populate_record(NULL::realms, joining);
    at_odds text;
BEGIN
    PERFORM commit_durably();
    -- This locks the instance, so that two who ask at once take turns.
    INSERT INTO instances (game, world, name, kinds) VALUES (taker.game, place, instance, its_kinds)
    ON CONFLICT (game, world, name) DO UPDATE SET kinds = excluded.kinds
    RETURNING id INTO wanted;
    SELECT * INTO realm FROM realms WHERE instance_id = wanted;
    at_odds := CASE
        WHEN realm.instance_id IS NULL THEN 'alone'
        WHEN joining IS NULL THEN 'in_realm'
        WHEN (realm.terrain, realm.cols, realm.rows) <> (asked.terrain, asked.cols, asked.rows) THEN 'terrain'
        WHEN realm.compatibility <> asked.compatibility THEN format('compatibility %s', realm.compatibility)
    END;
    IF at_odds IS NOT NULL THEN
        PERFORM FROM realms WHERE instance_id = wanted FOR UPDATE;
        PERFORM clear_instance(wanted, at_odds);
    END IF;
    IF at_odds IS NOT NULL AND joining IS NOT NULL THEN
        PERFORM found_realm(wanted, asked);
    END IF;
    -- Ticks are counted in 32 bits, so they start again whenever nobody can be counting them.
    IF NOT EXISTS (
        SELECT FROM runs r JOIN servers s ON (s.id, s.run) = (r.server_id, r.run) WHERE instance_id = wanted AND ended IS NULL
    ) THEN
        UPDATE realms SET started_at = now() WHERE instance_id = wanted;
    END IF;
    UPDATE runs SET instance_id = wanted, in_realm = joining IS NOT NULL WHERE id = taker.id;
END $$;

-- Returns the realm that a server is in, or was in when it stopped, or NULL. Signing off raises a server's run by one.
CREATE FUNCTION realm_of(server bigint) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT CASE WHEN in_realm THEN instance_id END FROM servers s
        JOIN runs r ON r.server_id = s.id AND r.run BETWEEN s.run - (s.heartbeat_at = '-infinity')::integer AND s.run
        WHERE s.id = server ORDER BY r.run DESC LIMIT 1);
END $$;

-- Starts a run, or returns no row if the name is taken. A name that is live is given up only to
-- the same key at the same address, which is that server restarting.
CREATE FUNCTION start_run(
    server text, key bigint, address text, place text, room integer,
    its_game text, its_title text, its_columns jsonb, instance text, its_kinds text[], joining jsonb
) RETURNS TABLE (new_server bigint, new_run bigint)
LANGUAGE plpgsql AS $$
DECLARE
    started runs;
BEGIN
    INSERT INTO servers AS s (name, key_id, url, world, capacity) VALUES (server, key, address, place, room)
    ON CONFLICT (name) DO UPDATE
    SET run = s.run + 1, key_id = key, url = address, world = place, capacity = room,
        players = 0, draining = false, busy = false, heartbeat_at = now()
    WHERE (s.key_id, s.url) = (key, address) OR NOT EXISTS (SELECT FROM live_servers l WHERE l.id = s.id)
    RETURNING id, run INTO new_server, new_run;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    IF its_game <> '' THEN
        INSERT INTO games VALUES (its_game, its_title, its_columns)
        ON CONFLICT (name) DO UPDATE SET title = excluded.title, columns = excluded.columns;
    END IF;
    IF its_game <> '' OR instance <> '' THEN
        INSERT INTO runs (server_id, run, game, game_title, capacity) VALUES (new_server, new_run, its_game, its_title, room)
        RETURNING * INTO started;
    END IF;
    IF instance <> '' THEN
        PERFORM lease_instance(started, place, instance, coalesce(its_kinds, '{}'), joining);
    END IF;
    RETURN NEXT;
END $$;

-- Records a heartbeat without waiting for any lock. Returns whether the run is current, is this key's and has not been ended.
CREATE OR REPLACE FUNCTION record_heartbeat(
    server bigint, its_run bigint, key bigint, playing integer, stopping boolean, room integer, overloaded boolean
) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM runs WHERE (server_id, run) = (server, its_run) AND ended IS NOT NULL) THEN
        RETURN false;
    END IF;
    UPDATE servers
    SET heartbeat_at = now(), players = playing, draining = draining OR stopping, capacity = coalesce(room, capacity), busy = overloaded
    WHERE id = (SELECT id FROM servers WHERE (id, run, key_id) = (server, its_run, key) FOR NO KEY UPDATE SKIP LOCKED);
    IF NOT FOUND THEN
        INSERT INTO spare_heartbeats (server_id, run) SELECT id, run FROM servers WHERE (id, run, key_id) = (server, its_run, key);
    END IF;
    RETURN FOUND;
END $$;

-- As before, but progress goes to the run's game, and an eviction voids the ticket of a hand-over.
CREATE OR REPLACE FUNCTION store_saves(batch waiting_saves[]) RETURNS TABLE (refused_character bigint, refused_epoch bigint)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
    PERFORM set_config('ridgeline.task', 'save', true); -- play, which the audit log leaves out
    RETURN QUERY
    WITH saves AS (
        SELECT s.*, r.game FROM unnest(batch) s LEFT JOIN runs r USING (server_id, run)
    ), fenced AS (
        UPDATE leases l
        SET save_seq = s.seq,
            server_id = CASE WHEN NOT s.release THEN l.server_id END,
            handover_asked_at = CASE WHEN NOT s.release THEN l.handover_asked_at END
        FROM saves s
        WHERE (l.character_id, l.epoch, l.server_id, l.run) = (s.character_id, s.epoch, s.server_id, s.run) AND l.save_seq <= s.seq
        RETURNING s.*
    ), placed AS (
        INSERT INTO positions (character_id, world, x, y, z, yaw)
        SELECT character_id, world, x, y, z, yaw FROM fenced WHERE x IS NOT NULL
        ON CONFLICT (character_id, world) DO UPDATE
        SET x = excluded.x, y = excluded.y, z = excluded.z, yaw = excluded.yaw
    ), earned AS (
        UPDATE characters c SET xp = f.xp, stats = f.stats FROM fenced f
        WHERE c.id = f.character_id AND f.xp IS NOT NULL AND NOT has_own_progress(f.game)
    ), earned_in_game AS (
        INSERT INTO progress (character_id, game, xp, stats)
        SELECT character_id, game, xp, stats FROM fenced WHERE xp IS NOT NULL AND has_own_progress(game)
        ON CONFLICT (character_id, game) DO UPDATE SET xp = excluded.xp, stats = excluded.stats
    ), obeyed AS (
        -- An order that is skipped is given again, and answered by another release.
        DELETE FROM evictions WHERE ctid = ANY (ARRAY(
            SELECT e.ctid FROM evictions e JOIN saves s USING (server_id, run, character_id, epoch) WHERE s.release
            FOR UPDATE OF e SKIP LOCKED))
        RETURNING character_id, epoch
    ), stopped AS (
        -- Being handed over is no way to escape an order.
        DELETE FROM tickets WHERE ctid = ANY (ARRAY(
            SELECT t.ctid FROM tickets t JOIN obeyed o USING (character_id, epoch) FOR UPDATE OF t SKIP LOCKED))
    )
    SELECT character_id, epoch FROM saves
    EXCEPT
    SELECT character_id, epoch FROM fenced;
END $$;

-- As before, and it also locks progress.
CREATE OR REPLACE FUNCTION try_lock_for(save waiting_saves) RETURNS boolean
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    wanted bigint := save.character_id;
BEGIN
    IF NOT EXISTS (SELECT FROM leases WHERE (character_id, epoch, server_id, run) = (wanted, save.epoch, save.server_id, save.run)) THEN
        RETURN true; -- it will be refused, and write nothing
    ELSIF NOT EXISTS (SELECT FROM leases WHERE character_id = wanted FOR NO KEY UPDATE SKIP LOCKED) THEN
        RETURN false;
    ELSIF NOT EXISTS (SELECT FROM characters WHERE id = wanted FOR UPDATE SKIP LOCKED) THEN
        RETURN false;
    END IF;
    RETURN (SELECT count(*) FROM positions WHERE character_id = wanted)
        = (SELECT count(*) FROM (SELECT FROM positions WHERE character_id = wanted FOR NO KEY UPDATE SKIP LOCKED) free)
        AND (SELECT count(*) FROM progress WHERE character_id = wanted)
        = (SELECT count(*) FROM (SELECT FROM progress WHERE character_id = wanted FOR NO KEY UPDATE SKIP LOCKED) free);
END $$;

-- Stores a lease's waiting saves, or fails with lock_not_available.
CREATE FUNCTION settle_waiting_saves(lease leases) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
    IF EXISTS (SELECT FROM waiting_saves WHERE (server_id, character_id) = (lease.server_id, lease.character_id)) THEN
        PERFORM store_waiting_saves(lease.server_id, lease.character_id);
        IF EXISTS (SELECT FROM waiting_saves WHERE (server_id, character_id) = (lease.server_id, lease.character_id)) THEN
            RAISE lock_not_available USING MESSAGE = 'the account''s last save is waiting for another transaction';
        END IF;
    END IF;
END $$;

-- Returns NULL for a character that has never played the game.
CREATE FUNCTION belongings_of(wanted bigint, its_game text) RETURNS json
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
    RETURN (
        SELECT json_build_object('character_id', wanted, 'health', health, 'held', held, 'numbers', numbers, 'texts', texts, 'items', (
            SELECT json_agg(i ORDER BY slot) FROM (
                SELECT slot, kind, count, serial, wear, numbers, texts FROM character_items WHERE (character_id, game) = (wanted, its_game)
            ) i))
        FROM belongings WHERE (character_id, game) = (wanted, its_game));
END $$;

-- As before, but it gives the progress and the belongings of the run's game, and ends a run that it takes the lease from.
-- A ticket for one server of a realm is good on all.
CREATE OR REPLACE FUNCTION redeem_ticket(hash bytea, server bigint, its_run bigint, key bigint, OUT refusal text, OUT detail text)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    place text := (SELECT world FROM servers WHERE (id, run, key_id) = (server, its_run, key));
    taker runs := (SELECT r FROM runs r WHERE (server_id, run) = (server, its_run));
    account accounts;
    ticket tickets;
    lease leases;
    holder runs;
    held boolean;
    new_epoch bigint;
BEGIN
    -- The lock keeps a ban from slipping between the check of the ticket and the lease.
    SELECT * INTO account FROM accounts
    WHERE id = (SELECT account_id FROM characters WHERE id = (SELECT character_id FROM tickets WHERE ticket_hash = hash))
    FOR NO KEY UPDATE;
    SELECT * INTO ticket FROM tickets t WHERE ticket_hash = hash AND (t.epoch IS NULL OR NOT EXISTS (
        SELECT FROM evictions e WHERE (e.server_id, e.character_id, e.epoch) = (t.server_id, t.character_id, t.epoch)));
    SELECT * INTO lease FROM leases WHERE account_id = account.id;
    detail := sanction('this account is banned', account.banned_until, account.ban_reason);
    refusal := CASE
        WHEN place IS NULL OR taker.ended IS NOT NULL THEN 'stale_run'
        WHEN ticket.ticket_hash IS NULL THEN 'ticket_unknown'
        WHEN detail IS NOT NULL THEN 'banned'
        WHEN ticket.used OR ticket.epoch <> lease.epoch THEN 'ticket_used'
        WHEN ticket.expires_at <= now() THEN 'ticket_expired'
        WHEN ticket.server_id = server THEN NULL
        WHEN taker.in_realm AND realm_of(ticket.server_id) = taker.instance_id THEN NULL
        ELSE 'ticket_other_server'
    END;
    IF refusal = 'ticket_other_server' THEN
        detail := (SELECT name FROM servers WHERE id = ticket.server_id);
    END IF;
    IF refusal IS NOT NULL THEN
        RETURN;
    END IF;

    PERFORM settle_waiting_saves(lease);

    -- A silent holder is given three seconds from the first asking: after an outage of the database
    -- every server looks silent, and one that is alive needs that long to save.
    UPDATE leases l
    SET handover_asked_at = CASE WHEN NOT is_future(handover_asked_at) THEN handover_asked_at ELSE now() END
    WHERE account_id = account.id AND server_id IS NOT NULL AND character_id IS NOT NULL
    RETURNING * INTO lease;
    IF FOUND THEN
        SELECT * INTO holder FROM runs WHERE (server_id, run) = (lease.server_id, lease.run) AND instance_id IS NOT NULL;
        held := holder.ended IS NULL AND EXISTS (
            SELECT FROM servers s WHERE (s.id, s.run) = (lease.server_id, lease.run)
            -- A run that is asking is alive, whatever has become of its heartbeats.
            AND (s.id IN (SELECT id FROM live_servers) OR is_recent(lease.handover_asked_at, '3 seconds') OR holder.id = taker.id));
        IF held THEN
            refusal := 'handover_pending';
            RETURN;
        END IF;
        IF holder.id IS NOT NULL THEN
            PERFORM end_run(holder.id, 'it was silent, so one of its characters was let into another server');
            PERFORM settle_waiting_saves(lease); -- its last batch may have come since
        END IF;
    END IF;

    UPDATE tickets SET used = true WHERE ticket_hash = hash;
    INSERT INTO leases AS l (account_id, epoch, character_id, server_id, run) VALUES (account.id, 1, ticket.character_id, server, its_run)
    ON CONFLICT (account_id) DO UPDATE
    SET epoch = l.epoch + 1, character_id = excluded.character_id, server_id = server, run = its_run, save_seq = 0, handover_asked_at = NULL
    RETURNING epoch INTO new_epoch;
    IF taker.instance_id IS NOT NULL THEN
        PERFORM commit_durably();
        UPDATE belongings SET played_at = now() WHERE (character_id, game) = (ticket.character_id, taker.game);
    END IF;
    SELECT json_build_object(
        'character_id', id, 'epoch', new_epoch, 'name', name,
        'xp', CASE WHEN has_own_progress(taker.game) THEN coalesce(p.xp, 0) ELSE c.xp END,
        'stats', whole_numbers(CASE WHEN has_own_progress(taker.game) THEN p.stats ELSE c.stats END),
        'belongings', CASE WHEN taker.instance_id IS NOT NULL THEN belongings_of(c.id, taker.game) END,
        'placed', CASE WHEN taker.in_realm THEN
            (SELECT count(*) FROM things WHERE (instance_id, owner_id) = (taker.instance_id, c.id) AND NOT pile) END,
        'passed', ticket.epoch IS NOT NULL,
        'mute', sanction('you are muted', account.muted_until, account.mute_reason),
        -- A position that is not finite has no JSON, and is as good as none.
        'position', (SELECT json_build_object('x', x, 'y', y, 'z', z, 'yaw', yaw) FROM positions
            WHERE character_id = c.id AND world = place AND greatest(abs(x), abs(y), abs(z), abs(yaw)) < 'Infinity'))
    INTO detail FROM characters c LEFT JOIN progress p ON (p.character_id, p.game) = (c.id, taker.game) WHERE id = ticket.character_id;
END $$;
-- +goose StatementEnd
