-- Play goes on whatever an admin's open transaction has locked, and whichever way the clock steps.
-- As in joining, scans are turned off. So is compiling, which the cost of a forbidden scan would set off.

-- +goose Up

SET LOCAL lock_timeout = '1s'; -- see Apply
LOCK servers, tickets, leases, throttles;

-- To check these would lock the server's row at each join. A number is never used twice, so a lease or
-- a ticket whose server has been deleted is merely void.
ALTER TABLE tickets DROP CONSTRAINT tickets_server_id_fkey;
ALTER TABLE leases DROP CONSTRAINT leases_server_id_fkey;

-- A moment in the future was recorded before the clock stepped back, so its age is unknown. No clock reads infinity.
CREATE FUNCTION is_future(moment timestamptz) RETURNS boolean
LANGUAGE sql
RETURN moment > clock_timestamp() + interval '1 second' AND isfinite(moment);

CREATE FUNCTION is_recent(moment timestamptz, span interval) RETURNS boolean
LANGUAGE sql
RETURN moment > statement_timestamp() - span AND NOT is_future(moment);

ALTER TABLE throttles ADD COLUMN taken_at timestamptz NOT NULL DEFAULT now(); -- to notice such a step

-- Heartbeats that found their server's row locked. Rows are only added, so there is nothing to wait for.
CREATE TABLE spare_heartbeats (
    server_id    bigint NOT NULL,
    run          bigint NOT NULL,
    heartbeat_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON spare_heartbeats (server_id, run, heartbeat_at);

CREATE OR REPLACE VIEW live_servers AS
SELECT id, name, run, url, world, players, capacity FROM servers s
WHERE is_recent(heartbeat_at, '5 seconds')
    OR is_recent((SELECT max(b.heartbeat_at) FROM spare_heartbeats b WHERE (b.server_id, b.run) = (s.id, s.run)), '5 seconds');

-- Saves that found their character locked, merged into one a lease. They are stored once the lock has gone.
CREATE TABLE waiting_saves (
    server_id    bigint NOT NULL,
    run          bigint NOT NULL,
    character_id bigint NOT NULL,
    epoch        bigint NOT NULL,
    seq          bigint NOT NULL,
    world        text NOT NULL,
    release      boolean NOT NULL,
    x            real, -- NULL leaves the stored position alone
    y            real,
    z            real,
    yaw          real,
    xp           bigint, -- NULL leaves the stored progress alone
    stats        jsonb,
    PRIMARY KEY (server_id, character_id, run, epoch)
);

-- JSON keeps 3.0 as it was typed, and programs take only 3 for a whole number.
CREATE FUNCTION whole_numbers(stats jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN (SELECT coalesce(jsonb_object_agg(key, value::bigint), '{}') FROM jsonb_each(stats));

-- +goose StatementBegin

-- Keeps a dead server from coming back when the clock catches up with its last heartbeat.
CREATE FUNCTION forget_future_heartbeats() RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    UPDATE servers SET heartbeat_at = '-infinity'
    WHERE id IN (SELECT id FROM servers WHERE is_future(heartbeat_at) FOR NO KEY UPDATE SKIP LOCKED);
    DELETE FROM spare_heartbeats
    WHERE ctid = ANY (ARRAY(SELECT ctid FROM spare_heartbeats WHERE is_future(heartbeat_at) FOR UPDATE SKIP LOCKED));
END $$;

-- Stores saves, and returns those whose leases are gone. Updating the lease is the fence: it takes the same
-- row lock as a redemption, so a save lands wholly before the epoch rises or is refused.
CREATE FUNCTION store_saves(batch waiting_saves[]) RETURNS TABLE (refused_character bigint, refused_epoch bigint)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
    PERFORM set_config('ridgeline.task', 'save', true); -- play, which the audit log leaves out
    RETURN QUERY
    WITH saves AS (
        SELECT * FROM unnest(batch)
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
        UPDATE characters c SET xp = f.xp, stats = f.stats FROM fenced f WHERE c.id = f.character_id AND f.xp IS NOT NULL
    ), obeyed AS (
        -- An order that is skipped is given again, and answered by another release.
        DELETE FROM evictions WHERE ctid = ANY (ARRAY(
            SELECT e.ctid FROM evictions e JOIN saves s USING (server_id, run, character_id, epoch) WHERE s.release
            FOR UPDATE OF e SKIP LOCKED))
    )
    SELECT character_id, epoch FROM saves
    EXCEPT
    SELECT character_id, epoch FROM fenced;
END $$;

-- Locks all that a save writes, or returns false without waiting. The character's own lock is the
-- strongest kind, to notice a position that is still being inserted.
CREATE FUNCTION try_lock_for(save waiting_saves) RETURNS boolean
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
        = (SELECT count(*) FROM (SELECT FROM positions WHERE character_id = wanted FOR NO KEY UPDATE SKIP LOCKED) free);
END $$;

-- Stores those of a server's waiting saves that need wait no longer: all of them, or only one character's.
CREATE FUNCTION store_waiting_saves(server bigint, only_character bigint DEFAULT NULL) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    save waiting_saves;
    free waiting_saves[];
BEGIN
    FOR save IN
        SELECT * FROM waiting_saves WHERE server_id = server AND character_id = coalesce(only_character, character_id)
        FOR UPDATE SKIP LOCKED
    LOOP
        CONTINUE WHEN NOT try_lock_for(save);
        free := free || save;
        DELETE FROM waiting_saves
        WHERE (server_id, character_id, run, epoch) = (save.server_id, save.character_id, save.run, save.epoch);
    END LOOP;
    IF free IS NOT NULL THEN
        PERFORM store_saves(free);
    END IF;
END $$;

-- Takes a server's batch, and returns the saves whose leases are gone. The caller sets a short lock_timeout.
CREATE FUNCTION accept_saves(server bigint, batch waiting_saves[]) RETURNS TABLE (refused_character bigint, refused_epoch bigint)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    save waiting_saves;
    free waiting_saves[];
    held waiting_saves[];
BEGIN
    IF EXISTS (SELECT FROM waiting_saves WHERE server_id = server) THEN
        PERFORM store_waiting_saves(server);
        -- A save must not overtake an earlier one of its lease.
        SELECT array_agg(s) FILTER (WHERE w.seq IS NULL), array_agg(s) FILTER (WHERE w.seq IS NOT NULL) INTO batch, held
        FROM unnest(batch) s LEFT JOIN waiting_saves w USING (server_id, character_id, run, epoch);
    END IF;
    BEGIN
        RETURN QUERY SELECT * FROM store_saves(batch);
    EXCEPTION WHEN lock_not_available THEN
        -- To try each is slow, so it is done only when a lock is first met.
        FOREACH save IN ARRAY coalesce(batch, '{}') LOOP
            IF try_lock_for(save) THEN
                free := free || save;
            ELSE
                held := held || save;
            END IF;
        END LOOP;
        RETURN QUERY SELECT * FROM store_saves(free);
    END;
    INSERT INTO waiting_saves AS w
    SELECT DISTINCT ON (character_id, epoch) * FROM unnest(held)
    ON CONFLICT (server_id, character_id, run, epoch) DO UPDATE
    SET seq = excluded.seq,
        release = w.release OR excluded.release,
        x = coalesce(excluded.x, w.x),
        y = coalesce(excluded.y, w.y),
        z = coalesce(excluded.z, w.z),
        yaw = coalesce(excluded.yaw, w.yaw),
        xp = coalesce(excluded.xp, w.xp),
        stats = coalesce(excluded.stats, w.stats)
    WHERE w.seq <= excluded.seq;
END $$;

-- Uses up a ticket, takes the account's lease and returns the character as JSON; or returns the code
-- of a refusal. While another run holds the lease, it leaves an order to hand over instead, and the
-- ticket stays good. It fails with lock_not_available while a save of the account has to wait.
CREATE OR REPLACE FUNCTION redeem_ticket(hash bytea, server bigint, its_run bigint, key bigint, OUT refusal text, OUT detail text)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    place text := (SELECT world FROM servers WHERE (id, run, key_id) = (server, its_run, key));
    account accounts;
    ticket tickets;
    lease leases;
    held boolean;
    new_epoch bigint;
BEGIN
    -- The lock keeps a ban from slipping between the check of the ticket and the lease.
    SELECT * INTO account FROM accounts
    WHERE id = (SELECT account_id FROM characters WHERE id = (SELECT character_id FROM tickets WHERE ticket_hash = hash))
    FOR NO KEY UPDATE;
    SELECT * INTO ticket FROM tickets WHERE ticket_hash = hash;
    detail := sanction('this account is banned', account.banned_until, account.ban_reason);
    refusal := CASE
        WHEN place IS NULL THEN 'stale_run'
        WHEN ticket.ticket_hash IS NULL THEN 'ticket_unknown'
        WHEN detail IS NOT NULL THEN 'banned'
        WHEN ticket.used THEN 'ticket_used'
        WHEN ticket.expires_at <= now() THEN 'ticket_expired'
        WHEN ticket.server_id <> server THEN 'ticket_other_server'
    END;
    IF refusal = 'ticket_other_server' THEN
        detail := (SELECT name FROM servers WHERE id = ticket.server_id);
    END IF;
    IF refusal IS NOT NULL THEN
        RETURN;
    END IF;

    SELECT * INTO lease FROM leases WHERE account_id = account.id;
    IF EXISTS (SELECT FROM waiting_saves WHERE (server_id, character_id) = (lease.server_id, lease.character_id)) THEN
        PERFORM store_waiting_saves(lease.server_id, lease.character_id);
        IF EXISTS (SELECT FROM waiting_saves WHERE (server_id, character_id) = (lease.server_id, lease.character_id)) THEN
            RAISE lock_not_available USING MESSAGE = 'the account''s last save is waiting for another transaction';
        END IF;
    END IF;

    -- A silent holder is given three seconds from the first asking: after an outage of the database
    -- every server looks silent, and one that is alive needs that long to save.
    UPDATE leases l
    SET handover_asked_at = CASE WHEN NOT is_future(handover_asked_at) THEN handover_asked_at ELSE now() END
    WHERE account_id = account.id AND server_id IS NOT NULL AND character_id IS NOT NULL
    RETURNING EXISTS (
        SELECT FROM servers s WHERE (s.id, s.run) = (l.server_id, l.run)
        AND (s.id IN (SELECT id FROM live_servers) OR is_recent(l.handover_asked_at, '3 seconds'))
    ) INTO held;
    IF held THEN
        refusal := 'handover_pending';
        RETURN;
    END IF;

    UPDATE tickets SET used = true WHERE ticket_hash = hash;
    INSERT INTO leases AS l (account_id, epoch, character_id, server_id, run) VALUES (account.id, 1, ticket.character_id, server, its_run)
    ON CONFLICT (account_id) DO UPDATE
    SET epoch = l.epoch + 1, character_id = excluded.character_id, server_id = server, run = its_run, save_seq = 0, handover_asked_at = NULL
    RETURNING epoch INTO new_epoch;
    SELECT json_build_object(
        'character_id', id, 'epoch', new_epoch, 'name', name, 'xp', xp, 'stats', whole_numbers(stats),
        'mute', sanction('you are muted', account.muted_until, account.mute_reason),
        -- A position that is not finite has no JSON, and is as good as none.
        'position', (SELECT json_build_object('x', x, 'y', y, 'z', z, 'yaw', yaw) FROM positions
            WHERE character_id = c.id AND world = place AND greatest(abs(x), abs(y), abs(z), abs(yaw)) < 'Infinity'))
    INTO detail FROM characters c WHERE id = ticket.character_id;
END $$;
-- +goose StatementEnd
