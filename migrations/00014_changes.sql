-- Stores a batch of changes. The JSON is that of loginapi.Changes, which leaves out what is zero.
-- A function that is STRICT is then not called.
-- As in joining, scans and compiling are turned off.

-- +goose Up

-- +goose StatementBegin

CREATE FUNCTION store_belongings(its_game text, changed jsonb) RETURNS void
LANGUAGE plpgsql STRICT AS $$
BEGIN
    INSERT INTO belongings (character_id, game, health, held, numbers, texts)
    SELECT character_id, its_game, health, held, numbers, texts
    FROM jsonb_to_recordset(changed) b (character_id bigint, health bigint, held bigint, numbers jsonb, texts jsonb)
    ON CONFLICT (character_id, game) DO UPDATE
    SET health = excluded.health, held = excluded.held, numbers = excluded.numbers, texts = excluded.texts, played_at = now();

    DELETE FROM character_items
    WHERE game = its_game AND character_id = ANY (ARRAY(SELECT character_id FROM jsonb_to_recordset(changed) b (character_id bigint)));
    INSERT INTO character_items (character_id, game, slot, kind, count, serial, wear, numbers, texts)
    SELECT character_id, its_game, i.*
    FROM jsonb_to_recordset(changed) b (character_id bigint, items jsonb),
        jsonb_to_recordset(items) i (slot bigint, kind text, count bigint, serial bigint, wear bigint, numbers jsonb, texts jsonb);
END $$;

CREATE FUNCTION holds_tile(holder runs, wanted integer) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce((SELECT run_id FROM tiles WHERE (instance_id, tile) = (holder.instance_id, wanted)) = holder.id, false);
END $$;

-- Returns the ids of all the things that changes store, give or remove.
CREATE FUNCTION things_named_in(changes jsonb) RETURNS bigint[]
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN ARRAY(
        SELECT id FROM jsonb_to_recordset(changes->'things') t (id bigint)
        UNION ALL SELECT id FROM jsonb_to_recordset(changes->'given') t (id bigint)
        UNION ALL SELECT id::bigint FROM jsonb_array_elements(changes->'removed') id);
END $$;

-- Returns a tile that a realm's run does not hold, and whose things its changes would alter other than by a gift; or NULL.
CREATE FUNCTION trespass(writer runs, changes jsonb) RETURNS integer
LANGUAGE plpgsql AS $$
DECLARE
    named bigint[] := things_named_in(changes);
    touched integer[];
BEGIN
    touched := ARRAY(
        SELECT tile FROM things WHERE instance_id = writer.instance_id AND id = ANY (named)
        UNION
        SELECT tile_of(x, z, cols, rows) FROM jsonb_to_recordset(changes->'things') t (x real, z real), realms
        WHERE instance_id = writer.instance_id);
    RETURN (SELECT min(tile) FROM unnest(touched) tile WHERE NOT holds_tile(writer, tile));
END $$;

CREATE FUNCTION delete_things(writer runs, named bigint[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    deleted bigint[];
BEGIN
    -- A thing that another run has stored since trespass looked is left, so storing it again fails the batch.
    WITH gone AS (
        DELETE FROM things WHERE instance_id = writer.instance_id AND id = ANY (named) AND (NOT writer.in_realm OR holds_tile(writer, tile))
        RETURNING id
    )
    SELECT array_agg(id) INTO deleted FROM gone;
    DELETE FROM thing_items WHERE instance_id = writer.instance_id AND thing_id = ANY (deleted);
END $$;

CREATE FUNCTION insert_things(writer runs, changed jsonb, given boolean) RETURNS void
LANGUAGE plpgsql STRICT AS $$
DECLARE
    realm realms := (SELECT r FROM realms r WHERE instance_id = writer.instance_id);
BEGIN
    INSERT INTO things (instance_id, id, kind, name, x, y, z, yaw, tile, gift, pile,
        owner_id, owner_name, access, allowed, gathered, spent, timers, numbers, texts)
    SELECT writer.instance_id, id, kind, name, x, y, z, yaw, tile_of(x, z, coalesce(realm.cols, 256), coalesce(realm.rows, 256)),
        CASE WHEN given THEN nextval('gift_numbers') END, coalesce(pile, false),
        nullif((owner->'id')::bigint, 0), owner->>'name', access, allowed, coalesce(gathered, 0), coalesce(spent, false),
        timers, numbers, texts
    FROM jsonb_to_recordset(changed) t (id bigint, kind text, name text, x real, y real, z real, yaw real, pile boolean,
        owner jsonb, access text, allowed jsonb, gathered bigint, spent boolean, timers jsonb, numbers jsonb, texts jsonb);

    INSERT INTO thing_items (instance_id, thing_id, slot, kind, count, serial, wear, numbers, texts)
    SELECT writer.instance_id, id, i.*
    FROM jsonb_to_recordset(changed) t (id bigint, items jsonb),
        jsonb_to_recordset(items) i (slot bigint, kind text, count bigint, serial bigint, wear bigint, numbers jsonb, texts jsonb)
    WHERE items IS NOT NULL;
END $$;

-- Passes tiles to their heirs. One that has none waits to be dealt.
CREATE FUNCTION pass_tiles(instance bigint, passed integer[]) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    UPDATE tiles SET run_id = heir, epoch = nextval('tile_epochs'), loaded = false, heir = NULL, recalled_at = NULL
    WHERE instance_id = instance AND tile = ANY (passed);
END $$;

CREATE FUNCTION release_tiles(writer runs, released jsonb) RETURNS void
LANGUAGE plpgsql STRICT AS $$
BEGIN
    PERFORM pass_tiles(writer.instance_id, ARRAY(
        SELECT 256 * z + x FROM jsonb_to_recordset(released) r (x integer, z integer, epoch bigint)
        WHERE (SELECT (t.run_id, t.epoch) = (writer.id, r.epoch)
            FROM tiles t WHERE (instance_id, tile) = (writer.instance_id, 256 * z + x))));
END $$;

-- Makes the tickets of characters that are being handed over. One whose account an admin is deleting gets none.
CREATE FUNCTION store_tickets(writer runs, passes jsonb) RETURNS void
LANGUAGE plpgsql STRICT AS $$
BEGIN
    INSERT INTO tickets (ticket_hash, character_id, server_id, expires_at, epoch)
    SELECT decode(hash, 'base64'), p.character_id, writer.server_id, now() + interval '30 seconds', p.epoch
    FROM jsonb_to_recordset(passes) p (hash text, character_id bigint, epoch bigint)
    WHERE (SELECT (l.epoch, l.server_id, l.run) = (p.epoch, writer.server_id, writer.run)
            FROM leases l WHERE l.character_id = p.character_id)
        AND EXISTS (SELECT FROM characters WHERE id = p.character_id FOR KEY SHARE SKIP LOCKED)
    ON CONFLICT DO NOTHING;
END $$;

-- What is left of an order to take may be given with either sign. Mail never grows.
CREATE FUNCTION store_deliveries(deliveries jsonb) RETURNS void
LANGUAGE plpgsql STRICT AS $$
BEGIN
    DELETE FROM mail WHERE id = ANY (ARRAY(SELECT id FROM jsonb_to_recordset(deliveries) d (id bigint, "left" bigint) WHERE d.left = 0));
    UPDATE mail m SET count = sign(count) * abs(d.left)
    FROM jsonb_to_recordset(deliveries) d (id bigint, "left" numeric) WHERE m.id = d.id AND d.left <> 0 AND abs(d.left) < abs(count);
END $$;

CREATE FUNCTION append_to_ledger(instance bigint, entries jsonb) RETURNS void
LANGUAGE plpgsql STRICT AS $$
BEGIN
    INSERT INTO ledger (at, instance_id, event, kind, count, serial, from_kind, from_id, from_name, to_kind, to_id, to_name)
    -- A game server's clock may be wrong, and an entry dated in the future would not be trimmed.
    SELECT to_timestamp(greatest(0, least(at / 1000.0, extract(epoch FROM now())))), instance, event, kind, count, serial,
        giver->>'kind', (giver->'id')::bigint,
        (SELECT name FROM characters WHERE id = (giver->'id')::bigint AND giver->>'kind' = 'character'),
        taker->>'kind', (taker->'id')::bigint,
        (SELECT name FROM characters WHERE id = (taker->'id')::bigint AND taker->>'kind' = 'character')
    FROM ROWS FROM (
        jsonb_to_recordset(entries) AS (at bigint, event text, kind text, count bigint, serial bigint, "from" jsonb, "to" jsonb)
    ) e (at, event, kind, count, serial, giver, taker);
END $$;

-- No admin locks these rows. What may be met is another batch making a table longer, which is worth a wait.
CREATE FUNCTION store_changes(writer runs, changes jsonb, released bigint[]) RETURNS void
LANGUAGE plpgsql SET lock_timeout = '2s' AS $$
BEGIN
    PERFORM store_belongings(writer.game, changes->'characters');
    IF changes ?| '{things, given, removed}' THEN
        PERFORM delete_things(writer, things_named_in(changes));
    END IF;
    PERFORM insert_things(writer, changes->'things', false);
    PERFORM insert_things(writer, changes->'given', true);
    PERFORM release_tiles(writer, changes->'released');
    PERFORM store_deliveries(changes->'deliveries');
    PERFORM append_to_ledger(writer.instance_id, changes->'ledger');
    UPDATE belongings SET played_at = now() WHERE game = writer.game AND played_at <> now() AND character_id IN (
        SELECT character_id FROM leases WHERE character_id = ANY (released) AND (server_id, run) = (writer.server_id, writer.run));
END $$;

-- Stores the next batch of a run that has an instance, and returns the saves whose leases are gone; or returns why the run
-- is fenced. There is no row if the run is not current or not this key's. The caller sets a short lock_timeout.
CREATE FUNCTION accept_changes(
    server bigint, its_run bigint, key bigint, number bigint, saves waiting_saves[], changes jsonb, passes jsonb DEFAULT NULL
) RETURNS TABLE (fenced text, refused json)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    writer runs;
    stranger text;
    foreign_tile integer;
BEGIN
    SELECT * INTO writer FROM runs WHERE (server_id, run) = (server, its_run) AND instance_id IS NOT NULL FOR NO KEY UPDATE;
    IF NOT FOUND OR NOT EXISTS (SELECT FROM servers WHERE (id, run, key_id) = (server, its_run, key)) THEN
        RETURN;
    END IF;
    refused := '[]';
    IF writer.ended IS NOT NULL OR number <= writer.seq THEN
        fenced := writer.ended;
        RETURN NEXT;
        RETURN;
    END IF;

    -- To store the others without this one could double what it gave them. A deleted character's items are merely swept up.
    stranger := (
        SELECT c.name FROM jsonb_to_recordset(changes->'characters') b (character_id bigint) JOIN characters c ON c.id = b.character_id
        WHERE (SELECT (l.server_id, l.run) = (server, its_run) FROM leases l WHERE l.character_id = c.id) IS NOT TRUE LIMIT 1);
    IF writer.in_realm AND changes ?| '{things, given, removed}' THEN
        foreign_tile := trespass(writer, changes);
    END IF;
    fenced := CASE
        WHEN number > writer.seq + 1 THEN 'the database has lost some of its saves, as after a restore or a failover'
        WHEN stranger IS NOT NULL THEN format('it sent the items of %L, whose lease it does not hold', stranger)
        WHEN foreign_tile IS NOT NULL THEN
            format('it changed things in the tile %s, %s, whose lease it does not hold', foreign_tile % 256, foreign_tile / 256)
    END;
    IF fenced IS NOT NULL THEN
        PERFORM end_run(writer.id, fenced);
        RETURN NEXT;
        RETURN;
    END IF;

    PERFORM commit_durably();
    UPDATE runs SET seq = number WHERE id = writer.id;
    PERFORM store_changes(writer, changes, ARRAY(SELECT character_id FROM unnest(saves) WHERE release));
    PERFORM store_tickets(writer, passes);
    SELECT coalesce(json_agg(json_build_object('character_id', refused_character, 'epoch', refused_epoch)), '[]') INTO refused
    FROM accept_saves(server, saves);
    RETURN NEXT;
END $$;
-- +goose StatementEnd
