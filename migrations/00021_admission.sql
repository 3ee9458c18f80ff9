-- Who may register and join: bans of addresses, invites, and maintenance. Staff pass every ban of an address, and maintenance.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply

CREATE TABLE address_bans (
    address cidr PRIMARY KEY,
    reason  text,
    until   timestamptz NOT NULL
);
CREATE INDEX ON address_bans USING gist (address inet_ops);

CREATE TABLE invites (
    code       text PRIMARY KEY,
    note       text,
    uses       integer NOT NULL,
    used       integer NOT NULL DEFAULT 0,
    until      timestamptz NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- +goose StatementBegin

-- Reads an address or a network as an admin types it.
CREATE FUNCTION typed_network(typed text) RETURNS cidr
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    RETURN household(regexp_replace(trim(coalesce(typed, ''), E' \t\r\n[]'), '^::ffff:(?=.*\.)', '', 'i')::inet);
EXCEPTION WHEN invalid_text_representation THEN
    RAISE invalid_parameter_value USING MESSAGE =
        format('%L is not an address such as 203.0.113.7, nor a network such as 203.0.113.0/24', typed);
END $$;

CREATE FUNCTION admin.ban_address(address text, reason text, until timestamptz) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    banned cidr := typed_network(address);
    widest integer := CASE family(banned) WHEN 4 THEN 16 ELSE 32 END;
    put_out bigint;
BEGIN
    IF masklen(banned) < widest THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%s is too wide; the widest that can be banned is a /%s', banned, widest);
    ELSIF NOT isfinite(check_sanction(until, reason)) THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a ban of an address must have an end, since addresses pass to other people';
    END IF;
    INSERT INTO address_bans VALUES (banned, reason, until)
    ON CONFLICT ON CONSTRAINT address_bans_pkey DO UPDATE SET reason = excluded.reason, until = excluded.until;
    INSERT INTO audit (action, subject, after) VALUES ('ban address', abbrev(banned::inet), jsonb_build_object('reason', reason, 'until', until));

    DELETE FROM tickets t WHERE t.address <<= banned AND NOT used;
    -- One who is being handed over has a ticket in place of a lease. A server that is silent may still have its players.
    PERFORM evict(a.id, 'banned', sanction('your address is banned', until, reason))
    FROM accounts a WHERE role IS NULL AND id IN (
        SELECT account_id FROM servers s JOIN leases l ON ARRAY[l.server_id, l.run] = ARRAY[s.id, s.run]
        UNION
        SELECT account_id FROM tickets JOIN characters c ON c.id = character_id WHERE epoch IS NOT NULL AND NOT used
    ) AND (SELECT v.address FROM visits v WHERE account_id = a.id ORDER BY started_at DESC LIMIT 1) <<= banned;
    GET DIAGNOSTICS put_out = ROW_COUNT;
    RETURN put_out;
END $$;

CREATE FUNCTION admin.unban_address(address text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    wanted cidr := typed_network(address);
    wider cidr := (SELECT b.address FROM address_bans b WHERE b.address >> wanted AND until > now() LIMIT 1);
BEGIN
    DELETE FROM address_bans b WHERE b.address = wanted;
    IF NOT FOUND THEN
        RAISE no_data_found USING MESSAGE =
            format('%s has no ban of its own', abbrev(wanted::inet)) || coalesce('; it is part of the ban of ' || wider, '');
    END IF;
    INSERT INTO audit (action, subject) VALUES ('unban address', abbrev(wanted::inet));
END $$;

-- Refuses a banned address, unless the account is staff. The account may be NULL.
CREATE FUNCTION check_address(origin inet, account bigint) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    ban address_bans := (SELECT b FROM address_bans b WHERE address >>= origin AND until > now() ORDER BY until DESC LIMIT 1);
BEGIN
    IF ban.until IS NOT NULL AND NOT EXISTS (SELECT FROM accounts WHERE id = account AND role IS NOT NULL) THEN
        PERFORM refuse('banned', sanction('your address is banned', ban.until, ban.reason));
    END IF;
END $$;

-- The other issue_ticket, for an address. That one stays for login servers of the release before.
CREATE FUNCTION issue_ticket(hash bytea, server bigint, wanted bigint, account bigint, origin inet)
RETURNS TABLE (url text, owned boolean)
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    closure text := why_closed();
BEGIN
    PERFORM check_address(origin, account);
    IF closure IS NOT NULL AND NOT EXISTS (SELECT FROM accounts WHERE id = account AND role IS NOT NULL) THEN
        PERFORM refuse('maintenance', closure);
    END IF;
    SELECT s.url INTO url FROM listed_servers s WHERE id = server;
    IF FOUND THEN
        INSERT INTO tickets (ticket_hash, character_id, server_id, expires_at, address)
        SELECT hash, id, server, now() + interval '30 seconds', origin FROM characters WHERE id = wanted AND account_id = account;
        owned := FOUND;
        RETURN NEXT;
    END IF;
END $$;

-- Writes a code as it is stored, however it was typed. Codes are hexadecimal, so the letters O, I and L were meant as digits.
CREATE FUNCTION invite_code(typed text) RETURNS text
LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT regexp_replace(
        translate(upper(regexp_replace(normalize(typed, NFKC), '[^A-Za-z0-9]', '', 'g') COLLATE "C"), 'OIL', '011'),
        '(....)(?!$)', '\1-', 'g') COLLATE "default";
$$;

CREATE FUNCTION admin.create_invite(uses integer DEFAULT 1, until timestamptz DEFAULT NULL, note text DEFAULT NULL) RETURNS text
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    code text := invite_code(encode(gen_random_bytes(8), 'hex'));
BEGIN
    IF uses IS NULL OR uses NOT BETWEEN 1 AND 1000000 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'an invite can have 1 to 1000000 uses';
    END IF;
    INSERT INTO invites (code, note, uses, until) VALUES (code, one_line('a note', note, 150), uses, check_sanction(until, NULL));
    INSERT INTO audit (action, subject, after) VALUES ('create invite', code, jsonb_build_object('uses', uses, 'until', until));
    RETURN code;
END $$;

CREATE FUNCTION admin.revoke_invite(code text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    wanted text := invite_code(code);
BEGIN
    UPDATE invites i SET until = least(until, now()) WHERE i.code = wanted;
    IF NOT FOUND THEN
        RAISE no_data_found USING MESSAGE = format('no invite has the code %L', code);
    END IF;
    INSERT INTO audit (action, subject) VALUES ('revoke invite', wanted);
END $$;

-- Adds a player's own account. While registration is open, the invite is not looked at.
CREATE FUNCTION register_account(wanted text, hash text, origin inet, invite text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    invited boolean := NOT (SELECT registration_open FROM settings);
    offer invites;
    account bigint;
BEGIN
    PERFORM check_address(origin, NULL);
    IF invited AND trim(invite) = '' THEN
        PERFORM refuse('registration_closed', 'this server takes no new accounts without an invite code; ask its admin for one');
    ELSIF invited THEN
        UPDATE invites SET used = used + 1 WHERE code = invite_code(invite) RETURNING * INTO offer;
        IF NOT FOUND THEN
            PERFORM refuse('bad_invite', 'that invite code is not known; check how it is typed');
        ELSIF offer.until <= now() THEN
            PERFORM refuse('bad_invite', 'that invite code has expired');
        ELSIF offer.used > offer.uses THEN
            PERFORM refuse('bad_invite', 'that invite code has been used up');
        END IF;
    END IF;
    PERFORM check_not_reserved(wanted, NULL);
    INSERT INTO accounts (name, password_hash) VALUES (wanted, hash) RETURNING id INTO account;
    IF invited THEN
        INSERT INTO audit (action, subject, account_id, after) VALUES ('use invite', wanted, account, jsonb_build_object('code', offer.code));
    END IF;
END $$;
-- +goose StatementEnd

CREATE VIEW admin.address_bans AS SELECT address, reason, until FROM address_bans WHERE until > now();
CREATE VIEW admin.invites AS SELECT code, note, uses, used, until, created_at, used < uses AND until > now() AS usable FROM invites;

COMMENT ON FUNCTION admin.ban_address IS 'Keeps an address or a network from registering, logging in and playing, until a time. '
    'An IPv6 address stands for its /64. Returns how many players it put out.';
COMMENT ON FUNCTION admin.unban_address IS 'Ends the ban of an address or a network.';
COMMENT ON FUNCTION admin.create_invite IS 'Returns a code with which so many players can register while registration is closed.';
COMMENT ON FUNCTION admin.revoke_invite IS 'Ends an invite. The accounts that were made with it stay.';
COMMENT ON VIEW admin.address_bans IS 'The bans of addresses that are in force.';
COMMENT ON VIEW admin.invites IS 'Every invite, with how often it may be used and has been. The audit log says by whom.';

REVOKE EXECUTE ON FUNCTION admin.ban_address, admin.unban_address, admin.create_invite, admin.revoke_invite FROM PUBLIC;
