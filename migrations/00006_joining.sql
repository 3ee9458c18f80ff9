-- Joining is done in functions, which take one round trip and keep their plans even behind a
-- pooler that allows no prepared statements. Only login servers call them. Scans are turned off
-- since a plan made while a table was nearly empty would be kept through a rush.

-- +goose Up

-- A server that is about to stop takes nobody new, but keeps its leases until it has saved.
ALTER TABLE servers ADD COLUMN draining boolean NOT NULL DEFAULT false;
CREATE VIEW listed_servers AS SELECT l.* FROM live_servers l JOIN servers s USING (id) WHERE NOT s.draining;

-- +goose StatementBegin

-- Returns the server's URL and whether the account owns the character, or no row if the server is not listed.
CREATE FUNCTION issue_ticket(hash bytea, server bigint, wanted bigint, account bigint) RETURNS TABLE (url text, owned boolean)
LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    SELECT s.url INTO url FROM listed_servers s WHERE id = server;
    IF FOUND THEN
        INSERT INTO tickets (ticket_hash, character_id, server_id, expires_at)
        SELECT hash, id, server, now() + interval '30 seconds' FROM characters WHERE id = wanted AND account_id = account;
        owned := FOUND;
        RETURN NEXT;
    END IF;
END $$;

-- Uses up a ticket, takes the account's lease and returns the character as JSON; or returns the code
-- of a refusal. While another run holds the lease, it leaves an order to hand over instead, and the
-- ticket stays good.
CREATE FUNCTION redeem_ticket(hash bytea, server bigint, its_run bigint, key bigint, OUT refusal text, OUT detail text)
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    place text := (SELECT world FROM servers WHERE (id, run, key_id) = (server, its_run, key));
    account accounts;
    ticket tickets;
    held boolean;
    new_epoch bigint;
BEGIN
    -- The lock keeps a ban from slipping between the check of the ticket and the lease.
    SELECT * INTO account FROM accounts
    WHERE id = (SELECT account_id FROM characters WHERE id = (SELECT character_id FROM tickets WHERE ticket_hash = hash)) FOR NO KEY UPDATE;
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

    -- A silent holder is given three seconds from the first asking: after an outage of the database
    -- every server looks silent, and one that is alive needs that long to save.
    UPDATE leases l SET handover_asked_at = coalesce(handover_asked_at, now())
    WHERE account_id = account.id AND server_id IS NOT NULL AND character_id IS NOT NULL
    RETURNING EXISTS (
        SELECT FROM servers s WHERE (s.id, s.run) = (l.server_id, l.run)
        AND (s.id IN (SELECT id FROM live_servers) OR l.handover_asked_at > now() - interval '3 seconds')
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
        'character_id', id, 'epoch', new_epoch, 'name', name, 'xp', xp, 'stats', stats,
        'mute', sanction('you are muted', account.muted_until, account.mute_reason),
        -- A position that is not finite has no JSON, and is as good as none.
        'position', (SELECT json_build_object('x', x, 'y', y, 'z', z, 'yaw', yaw) FROM positions
            WHERE character_id = c.id AND world = place AND greatest(abs(x), abs(y), abs(z), abs(yaw)) < 'Infinity'))
    INTO detail FROM characters c WHERE id = ticket.character_id;
END $$;
-- +goose StatementEnd
