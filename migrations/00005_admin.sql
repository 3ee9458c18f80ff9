-- What admins use. docs/admin.md is the guide.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

-- +goose StatementBegin
CREATE FUNCTION account_named(name text) RETURNS bigint
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    found_id bigint := (SELECT id FROM accounts a WHERE name_key(a.name) = name_key(trim(account_named.name)));
    owner text;
BEGIN
    IF found_id IS NULL THEN
        owner := (SELECT a.name FROM characters c JOIN accounts a ON a.id = c.account_id WHERE name_key(c.name) = name_key(trim(account_named.name)));
        RAISE no_data_found USING MESSAGE = format('no account is named %L', name) || coalesce('; that is a character of the account ' || quote_literal(owner), '');
    END IF;
    RETURN found_id;
END $$;

-- pgcrypto has no argon2, so this is bcrypt until its owner next logs in.
CREATE FUNCTION hash_password(password text) RETURNS text
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    password := normalize(password, NFC);
    IF password IS NULL OR char_length(password) < 8 OR octet_length(password) > 72 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a password that is set in SQL must have at least 8 characters and at most 72 bytes';
    END IF;
    RETURN crypt(password, gen_salt('bf', 12));
END $$;

CREATE FUNCTION check_sanction(until timestamptz, reason text) RETURNS timestamptz
LANGUAGE plpgsql AS $$
BEGIN
    IF until <= now() THEN
        RAISE invalid_parameter_value USING MESSAGE = format('until is %s, which has passed', until);
    ELSIF char_length(reason) > 150 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a reason may have at most 150 characters';
    END IF;
    RETURN coalesce(until, 'infinity');
END $$;

CREATE FUNCTION admin.create_account(name text, password text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    INSERT INTO accounts (name, password_hash) VALUES (normalize(trim(name), NFC), hash_password(password));
EXCEPTION
    WHEN unique_violation THEN
        RAISE unique_violation USING MESSAGE = format('the name %L, or one that looks like it, is taken', name);
    WHEN check_violation OR not_null_violation THEN -- its own message would show the row, hash and all
        RAISE check_violation USING MESSAGE = format('a name must be 2 to 24 letters, digits or _ - . and %L is not', name);
END $$;

CREATE FUNCTION admin.set_password(name text, password text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    UPDATE accounts SET password_hash = hash_password(password) WHERE id = (SELECT account_named($1));
$$;

CREATE FUNCTION admin.ban(name text, reason text, until timestamptz DEFAULT NULL) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    UPDATE accounts SET banned_until = check_sanction(until, reason), ban_reason = reason WHERE id = (SELECT account_named($1));
$$;

CREATE FUNCTION admin.unban(name text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    UPDATE accounts SET banned_until = NULL, ban_reason = NULL WHERE id = (SELECT account_named($1));
$$;

CREATE FUNCTION admin.mute(name text, until timestamptz, reason text DEFAULT NULL) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    UPDATE accounts SET muted_until = CASE WHEN until <= now() THEN NULL ELSE check_sanction(until, reason) END, mute_reason = reason
    WHERE id = (SELECT account_named($1));
$$;

CREATE FUNCTION admin.unmute(name text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    UPDATE accounts SET muted_until = NULL, mute_reason = NULL WHERE id = (SELECT account_named($1));
$$;

CREATE FUNCTION admin.kick(name text, reason text DEFAULT NULL) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT evict(account_named($1), 'kicked', sanction('you were kicked by an admin', check_sanction(NULL, reason), reason));
    INSERT INTO audit (action, subject, after) SELECT 'kick', a.name, jsonb_build_object('reason', reason) FROM accounts a WHERE id = (SELECT account_named($1));
$$;

CREATE FUNCTION admin.delete_account(name text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    DELETE FROM accounts WHERE id = (SELECT account_named($1));
$$;

CREATE FUNCTION admin.set_registration(open boolean) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    UPDATE settings SET registration_open = open;
$$;

CREATE FUNCTION admin.add_server_key(name text, key text) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    IF key IS NULL OR key !~ '^[!-~]{32,200}$' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a server key must be 32 to 200 random characters, with no spaces';
    END IF;
    INSERT INTO server_keys (name, key_hash) SELECT add_server_key.name, secret_hash(key)
    WHERE NOT EXISTS (SELECT FROM server_keys WHERE key_hash = secret_hash(key) AND revoked_at IS NULL);
EXCEPTION WHEN unique_violation THEN
    RAISE unique_violation USING MESSAGE = format('that key has been revoked, or another is named %L; use a new key and name', name);
END $$;

CREATE FUNCTION admin.grant_to(role text) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    IF NOT pg_has_role((SELECT nspowner FROM pg_namespace WHERE nspname = 'admin'), 'USAGE') THEN
        RAISE insufficient_privilege USING MESSAGE = 'only the owner of the database can make admins';
    END IF;
    EXECUTE format('GRANT USAGE ON SCHEMA admin TO %1$I; GRANT SELECT ON ALL TABLES IN SCHEMA admin TO %1$I; GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA admin TO %1$I', role);
    INSERT INTO audit (action, subject) VALUES ('grant', role);
END $$;
-- +goose StatementEnd

CREATE VIEW admin.accounts AS
SELECT id, name, created_at, coalesce(banned_until > now(), false) AS banned, banned_until, ban_reason,
    coalesce(muted_until > now(), false) AS muted, muted_until, mute_reason
FROM accounts;

CREATE VIEW admin.characters AS
SELECT id, (SELECT a.name FROM accounts a WHERE a.id = account_id) AS account, name, xp, stats, created_at FROM characters;

CREATE VIEW admin.online AS
SELECT a.name AS account, c.name AS character, s.name AS server
FROM leases l JOIN live_servers s ON (s.id, s.run) = (l.server_id, l.run) JOIN accounts a ON a.id = l.account_id JOIN characters c ON c.id = l.character_id;

CREATE VIEW admin.servers AS
SELECT s.id, s.name, s.id IN (SELECT id FROM live_servers) AS live, url, world, players, capacity, heartbeat_at, k.name AS key
FROM servers s JOIN server_keys k ON k.id = s.key_id;

CREATE VIEW admin.server_keys AS SELECT name, created_at, revoked_at FROM server_keys;
CREATE VIEW admin.settings AS SELECT registration_open FROM settings;
CREATE VIEW admin.audit_log AS SELECT id, at, actor, as_role, application, action, subject, before, after FROM audit;

COMMENT ON SCHEMA admin IS 'Manages Ridgeline''s accounts. Any spelling of a name finds its account, and an unknown one is an error.';
COMMENT ON FUNCTION admin.create_account IS 'Adds an account, even while registration is closed. The password has 8 characters to 72 bytes.';
COMMENT ON FUNCTION admin.set_password IS 'Sets a password of 8 characters to 72 bytes, and logs the account out everywhere.';
COMMENT ON FUNCTION admin.ban IS 'Puts an account out and keeps it out, until a time or for good. The player is shown the reason.';
COMMENT ON FUNCTION admin.unban IS 'Ends a ban.';
COMMENT ON FUNCTION admin.mute IS 'Stops an account chatting, until a time or, for NULL, for good. A time that has passed ends the mute.';
COMMENT ON FUNCTION admin.unmute IS 'Ends a mute.';
COMMENT ON FUNCTION admin.kick IS 'Puts an account out of the game, if it is playing. It can join again at once.';
COMMENT ON FUNCTION admin.delete_account IS 'Deletes an account and its characters, and frees their names.';
COMMENT ON FUNCTION admin.set_registration IS 'Says whether players can make accounts themselves.';
COMMENT ON FUNCTION admin.add_server_key IS 'Accepts a key for game servers that was made elsewhere. Adding it again does nothing.';
COMMENT ON FUNCTION admin.grant_to IS 'Lets a database role use this schema, but not read hashes or make server keys. Only the owner can call it.';
COMMENT ON VIEW admin.accounts IS 'Every account, with its ban and its mute. A time of infinity is for good.';
COMMENT ON VIEW admin.characters IS 'Every character, with its experience and lifetime statistics as last saved.';
COMMENT ON VIEW admin.online IS 'Who is playing now, and where.';
COMMENT ON VIEW admin.servers IS 'Every game server that has ever registered.';
COMMENT ON VIEW admin.server_keys IS 'The names of the keys that game servers sign in with.';
COMMENT ON VIEW admin.settings IS 'Whether registration is open.';
COMMENT ON VIEW admin.audit_log IS 'Every change to accounts, characters, positions, keys and settings, other than by play, with the database role that made it.';

ALTER FUNCTION admin.grant_to SET search_path FROM CURRENT;
REVOKE EXECUTE ON FUNCTION account_named, hash_password FROM PUBLIC;
REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA admin FROM PUBLIC;
