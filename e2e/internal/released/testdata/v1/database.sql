--
-- PostgreSQL database dump
--

\restrict fMbYaN0ivlkjd5mFVhBi1yjnZqj3VHOktE9gmLY85e8d6GtJSxXPSnDMwqbc0Cd

-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: admin; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA admin;


--
-- Name: SCHEMA admin; Type: COMMENT; Schema: -; Owner: -
--

COMMENT ON SCHEMA admin IS 'Manages Ridgeline''s accounts. Any spelling of a name finds its account, and an unknown one is an error.';


--
-- Name: pgcrypto; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS pgcrypto WITH SCHEMA public;


--
-- Name: EXTENSION pgcrypto; Type: COMMENT; Schema: -; Owner: -
--

COMMENT ON EXTENSION pgcrypto IS 'cryptographic functions';


--
-- Name: add_server_key(text, text); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.add_server_key(name text, key text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $_$
BEGIN
    IF key IS NULL OR key !~ '^[!-~]{32,200}$' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a server key must be 32 to 200 random characters, with no spaces';
    END IF;
    INSERT INTO server_keys (name, key_hash) SELECT add_server_key.name, secret_hash(key)
    WHERE NOT EXISTS (SELECT FROM server_keys WHERE key_hash = secret_hash(key) AND revoked_at IS NULL);
EXCEPTION WHEN unique_violation THEN
    RAISE unique_violation USING MESSAGE = format('that key has been revoked, or another is named %L; use a new key and name', name);
END $_$;


--
-- Name: FUNCTION add_server_key(name text, key text); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.add_server_key(name text, key text) IS 'Accepts a key for game servers that was made elsewhere. Adding it again does nothing.';


--
-- Name: ban(text, text, timestamp with time zone); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.ban(name text, reason text, until timestamp with time zone DEFAULT NULL::timestamp with time zone) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $_$
    UPDATE accounts SET banned_until = check_sanction(until, reason), ban_reason = reason WHERE id = (SELECT account_named($1));
$_$;


--
-- Name: FUNCTION ban(name text, reason text, until timestamp with time zone); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.ban(name text, reason text, until timestamp with time zone) IS 'Puts an account out and keeps it out, until a time or for good. The player is shown the reason.';


--
-- Name: create_account(text, text); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.create_account(name text, password text) RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $$
BEGIN
    INSERT INTO accounts (name, password_hash) VALUES (normalize(trim(name), NFC), hash_password(password));
EXCEPTION
    WHEN unique_violation THEN
        RAISE unique_violation USING MESSAGE = format('the name %L, or one that looks like it, is taken', name);
    WHEN check_violation OR not_null_violation THEN -- its own message would show the row, hash and all
        RAISE check_violation USING MESSAGE = format('a name must be 2 to 24 letters, digits or _ - . and %L is not', name);
END $$;


--
-- Name: FUNCTION create_account(name text, password text); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.create_account(name text, password text) IS 'Adds an account, even while registration is closed. The password has 8 characters to 72 bytes.';


--
-- Name: create_server_key(text); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.create_server_key(name text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO '$user', 'public'
    AS $$
DECLARE
    secret text := 'rk_' || replace(gen_random_uuid()::text || gen_random_uuid()::text, '-', '');
BEGIN
    INSERT INTO server_keys (name, key_hash) VALUES (create_server_key.name, secret_hash(secret));
    RETURN secret;
EXCEPTION WHEN unique_violation THEN
    RAISE unique_violation USING MESSAGE = format('a server key named %L exists; revoke it or choose another name', name);
END $$;


--
-- Name: FUNCTION create_server_key(name text); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.create_server_key(name text) IS 'Returns a new key for game servers. Only its hash is stored, so it cannot be shown again.';


--
-- Name: delete_account(text); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.delete_account(name text) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $_$
    DELETE FROM accounts WHERE id = (SELECT account_named($1));
$_$;


--
-- Name: FUNCTION delete_account(name text); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.delete_account(name text) IS 'Deletes an account and its characters, and frees their names.';


--
-- Name: grant_to(text); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.grant_to(role text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $_$
BEGIN
    IF NOT pg_has_role((SELECT nspowner FROM pg_namespace WHERE nspname = 'admin'), 'USAGE') THEN
        RAISE insufficient_privilege USING MESSAGE = 'only the owner of the database can make admins';
    END IF;
    EXECUTE format('GRANT USAGE ON SCHEMA admin TO %1$I; GRANT SELECT ON ALL TABLES IN SCHEMA admin TO %1$I; GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA admin TO %1$I', role);
    INSERT INTO audit (action, subject) VALUES ('grant', role);
END $_$;


--
-- Name: FUNCTION grant_to(role text); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.grant_to(role text) IS 'Lets a database role use this schema, but not read hashes or make server keys. Only the owner can call it.';


--
-- Name: kick(text, text); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.kick(name text, reason text DEFAULT NULL::text) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $_$
    SELECT evict(account_named($1), 'kicked', sanction('you were kicked by an admin', check_sanction(NULL, reason), reason));
    INSERT INTO audit (action, subject, after) SELECT 'kick', a.name, jsonb_build_object('reason', reason) FROM accounts a WHERE id = (SELECT account_named($1));
$_$;


--
-- Name: FUNCTION kick(name text, reason text); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.kick(name text, reason text) IS 'Puts an account out of the game, if it is playing. It can join again at once.';


--
-- Name: mute(text, timestamp with time zone, text); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.mute(name text, until timestamp with time zone, reason text DEFAULT NULL::text) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $_$
    UPDATE accounts SET muted_until = CASE WHEN until <= now() THEN NULL ELSE check_sanction(until, reason) END, mute_reason = reason
    WHERE id = (SELECT account_named($1));
$_$;


--
-- Name: FUNCTION mute(name text, until timestamp with time zone, reason text); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.mute(name text, until timestamp with time zone, reason text) IS 'Stops an account chatting, until a time or, for NULL, for good. A time that has passed ends the mute.';


--
-- Name: revoke_server_key(text); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.revoke_server_key(name text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO '$user', 'public'
    AS $$
BEGIN
    UPDATE server_keys k SET revoked_at = now() WHERE k.name = revoke_server_key.name AND k.revoked_at IS NULL;
    IF NOT FOUND THEN
        RAISE no_data_found USING MESSAGE = format('no server key is named %L', name);
    END IF;
END $$;


--
-- Name: FUNCTION revoke_server_key(name text); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.revoke_server_key(name text) IS 'Revokes a key. Game servers that use it stop at their next heartbeat.';


--
-- Name: set_password(text, text); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.set_password(name text, password text) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $_$
    UPDATE accounts SET password_hash = hash_password(password) WHERE id = (SELECT account_named($1));
$_$;


--
-- Name: FUNCTION set_password(name text, password text); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.set_password(name text, password text) IS 'Sets a password of 8 characters to 72 bytes, and logs the account out everywhere.';


--
-- Name: set_registration(boolean); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.set_registration(open boolean) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $$
    UPDATE settings SET registration_open = open;
$$;


--
-- Name: FUNCTION set_registration(open boolean); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.set_registration(open boolean) IS 'Says whether players can make accounts themselves.';


--
-- Name: unban(text); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.unban(name text) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $_$
    UPDATE accounts SET banned_until = NULL, ban_reason = NULL WHERE id = (SELECT account_named($1));
$_$;


--
-- Name: FUNCTION unban(name text); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.unban(name text) IS 'Ends a ban.';


--
-- Name: unmute(text); Type: FUNCTION; Schema: admin; Owner: -
--

CREATE FUNCTION admin.unmute(name text) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $_$
    UPDATE accounts SET muted_until = NULL, mute_reason = NULL WHERE id = (SELECT account_named($1));
$_$;


--
-- Name: FUNCTION unmute(name text); Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON FUNCTION admin.unmute(name text) IS 'Ends a mute.';


--
-- Name: account_changed(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.account_changed() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $_$
BEGIN
    IF TG_OP = 'DELETE' THEN
        PERFORM evict(OLD.id, 'signed_out', 'this account has been deleted');
        RETURN OLD;
    ELSIF NEW.banned_until > now() THEN
        PERFORM evict(NEW.id, 'banned', sanction('this account is banned', NEW.banned_until, NEW.ban_reason));
    ELSIF NEW.password_hash IS DISTINCT FROM OLD.password_hash
        -- Hashing the same password anew is no change. Only a login server can make an argon2id hash.
        AND NOT coalesce(current_setting('ridgeline.task', true) = 'rehash' AND NEW.password_hash LIKE '$argon2id$%', false) THEN
        PERFORM evict(NEW.id, 'signed_out', 'the password of this account has been changed; log in again');
    END IF;
    RETURN NEW;
END $_$;


--
-- Name: account_named(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.account_named(name text) RETURNS bigint
    LANGUAGE plpgsql
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $$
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


--
-- Name: audit_row(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.audit_row() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $$
DECLARE
    was jsonb := to_jsonb(OLD);
    now jsonb := to_jsonb(NEW);
    whole jsonb := coalesce(now, was);
BEGIN
    INSERT INTO audit (action, subject, before, after)
    SELECT lower(TG_OP) || ' ' || TG_TABLE_NAME,
        coalesce(whole->>'name', (SELECT name FROM characters WHERE id = (whole->>'character_id')::bigint)),
        jsonb_object_agg(key, CASE WHEN key LIKE '%\_hash' THEN '"(hidden)"' ELSE was->key END) FILTER (WHERE was IS NOT NULL),
        jsonb_object_agg(key, CASE WHEN key LIKE '%\_hash' THEN '"(hidden)"' ELSE now->key END) FILTER (WHERE now IS NOT NULL)
    FROM jsonb_object_keys(whole) key WHERE nullif(was->key, 'null') IS DISTINCT FROM nullif(now->key, 'null')
    HAVING count(*) > 0;
    RETURN NULL;
END $$;


--
-- Name: character_deleted(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.character_deleted() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $$
BEGIN
    PERFORM evict(account_id, 'kicked', 'this character has been deleted') FROM leases WHERE character_id = OLD.id;
    RETURN OLD;
END $$;


--
-- Name: check_sanction(timestamp with time zone, text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.check_sanction(until timestamp with time zone, reason text) RETURNS timestamp with time zone
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF until <= now() THEN
        RAISE invalid_parameter_value USING MESSAGE = format('until is %s, which has passed', until);
    ELSIF char_length(reason) > 150 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a reason may have at most 150 characters';
    END IF;
    RETURN coalesce(until, 'infinity');
END $$;


--
-- Name: evict(bigint, text, text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.evict(account bigint, code text, message text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $$
BEGIN
    PERFORM FROM accounts WHERE id = account FOR NO KEY UPDATE;
    INSERT INTO evictions (server_id, run, character_id, epoch, code, message)
    SELECT server_id, run, character_id, epoch, code, message
    FROM (SELECT * FROM leases WHERE account_id = account FOR UPDATE) l WHERE server_id IS NOT NULL AND character_id IS NOT NULL
    ON CONFLICT DO NOTHING;
    DELETE FROM tickets WHERE character_id IN (SELECT id FROM characters WHERE account_id = account);
    IF code <> 'kicked' THEN
        DELETE FROM sessions WHERE account_id = account;
    END IF;
END $$;


--
-- Name: hash_password(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.hash_password(password text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'public', 'pg_temp'
    AS $$
BEGIN
    password := normalize(password, NFC);
    IF password IS NULL OR char_length(password) < 8 OR octet_length(password) > 72 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a password that is set in SQL must have at least 8 characters and at most 72 bytes';
    END IF;
    RETURN crypt(password, gen_salt('bf', 12));
END $$;


--
-- Name: issue_ticket(bytea, bigint, bigint, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.issue_ticket(hash bytea, server bigint, wanted bigint, account bigint) RETURNS TABLE(url text, owned boolean)
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
    SELECT s.url INTO url FROM listed_servers s WHERE id = server;
    IF FOUND THEN
        INSERT INTO tickets (ticket_hash, character_id, server_id, expires_at)
        SELECT hash, id, server, now() + interval '30 seconds' FROM characters WHERE id = wanted AND account_id = account;
        owned := FOUND;
        RETURN NEXT;
    END IF;
END $$;


--
-- Name: name_key(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.name_key(name text) RETURNS text
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN translate(translate(lower((NORMALIZE(name, NFKD) COLLATE "C")), 'ÆÐØÞĐŁŒẞΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣςΤΥΦΧΨΩАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЂЄЅІЈЉЊЋЏҐ'::text, 'æðøþđłœßαβγδεζηθικλμνξοπρσστυφχψωабвгдежзиклмнопрстуфхцчшщъыьэюяђєѕіјљњћџґ'::text), 'αβεζηικμνορτυχавекмнорстухѕіј'::text, 'abezhikmnoptyxabekmhopctyxsij'::text);


--
-- Name: redeem_ticket(bytea, bigint, bigint, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.redeem_ticket(hash bytea, server bigint, its_run bigint, key bigint, OUT refusal text, OUT detail text) RETURNS record
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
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


--
-- Name: sanction(text, timestamp with time zone, text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.sanction(what text, until timestamp with time zone, reason text) RETURNS text
    LANGUAGE sql STABLE
    RETURN CASE WHEN (until > now()) THEN ((what || COALESCE(to_char((NULLIF(until, 'infinity'::timestamp with time zone) AT TIME ZONE 'UTC'::text), '" until "YYYY-MM-DD HH24:MI" UTC"'::text), ''::text)) || COALESCE((': '::text || NULLIF(reason, ''::text)), ''::text)) ELSE NULL::text END;


--
-- Name: secret_hash(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.secret_hash(secret text) RETURNS bytea
    LANGUAGE sql STABLE STRICT PARALLEL SAFE
    RETURN sha256(convert_to(secret, 'UTF8'::name));


--
-- Name: valid_name(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.valid_name(name text) RETURNS boolean
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN ((name IS NFC NORMALIZED) AND ((name COLLATE "C") !~ '[^-A-Za-z0-9_.\u00C0-\U000323AF]|[\u00D7\u00F7\u034F\u061C\u115F\u1160\u1680\u17B4\u17B5\u180B-\u180F\u2000-\u2BFF\u2E00-\u2E7F\u3000-\u3004\u3164\uE000-\uF8FF\uFE00-\uFE6F\uFEFF-\uFFFF\U0001D173-\U0001D17A\U0001F000-\U0001FBFF]'::text));


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: accounts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.accounts (
    id bigint NOT NULL,
    name text NOT NULL,
    password_hash text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    banned_until timestamp with time zone,
    ban_reason text,
    muted_until timestamp with time zone,
    mute_reason text,
    CONSTRAINT accounts_ban_reason_check CHECK ((char_length(ban_reason) <= 150)),
    CONSTRAINT accounts_mute_reason_check CHECK ((char_length(mute_reason) <= 150)),
    CONSTRAINT accounts_name_check CHECK (((char_length(name) >= 2) AND (char_length(name) <= 24)))
);


--
-- Name: accounts; Type: VIEW; Schema: admin; Owner: -
--

CREATE VIEW admin.accounts AS
 SELECT accounts.id,
    accounts.name,
    accounts.created_at,
    COALESCE((accounts.banned_until > now()), false) AS banned,
    accounts.banned_until,
    accounts.ban_reason,
    COALESCE((accounts.muted_until > now()), false) AS muted,
    accounts.muted_until,
    accounts.mute_reason
   FROM public.accounts;


--
-- Name: VIEW accounts; Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON VIEW admin.accounts IS 'Every account, with its ban and its mute. A time of infinity is for good.';


--
-- Name: audit; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    actor text DEFAULT SESSION_USER NOT NULL,
    as_role text DEFAULT NULLIF(current_setting('role'::text), 'none'::text),
    application text DEFAULT NULLIF(current_setting('application_name'::text), ''::text),
    action text NOT NULL,
    subject text,
    before jsonb,
    after jsonb
);


--
-- Name: audit_log; Type: VIEW; Schema: admin; Owner: -
--

CREATE VIEW admin.audit_log AS
 SELECT audit.id,
    audit.at,
    audit.actor,
    audit.as_role,
    audit.application,
    audit.action,
    audit.subject,
    audit.before,
    audit.after
   FROM public.audit;


--
-- Name: VIEW audit_log; Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON VIEW admin.audit_log IS 'Every change to accounts, characters, positions, keys and settings, other than by play, with the database role that made it.';


--
-- Name: characters; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.characters (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    xp bigint DEFAULT 0 NOT NULL,
    stats jsonb DEFAULT '{}'::jsonb NOT NULL,
    CONSTRAINT characters_name_check CHECK (((char_length(name) >= 2) AND (char_length(name) <= 24))),
    CONSTRAINT characters_stats_check CHECK (((jsonb_typeof(stats) = 'object'::text) AND (NOT jsonb_path_exists(stats, 'strict $.*?((@.type() != "number" || @ != @.floor()) || @.abs() > 9223372036854775807)'::jsonpath, '{}'::jsonb, true)))),
    CONSTRAINT characters_xp_check CHECK ((xp >= 0))
);


--
-- Name: characters; Type: VIEW; Schema: admin; Owner: -
--

CREATE VIEW admin.characters AS
 SELECT characters.id,
    ( SELECT a.name
           FROM public.accounts a
          WHERE (a.id = characters.account_id)) AS account,
    characters.name,
    characters.xp,
    characters.stats,
    characters.created_at
   FROM public.characters;


--
-- Name: VIEW characters; Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON VIEW admin.characters IS 'Every character, with its experience and lifetime statistics as last saved.';


--
-- Name: leases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.leases (
    account_id bigint NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL,
    character_id bigint,
    server_id bigint,
    run bigint,
    save_seq bigint DEFAULT 0 NOT NULL,
    handover_asked_at timestamp with time zone
)
WITH (fillfactor='70');


--
-- Name: servers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.servers (
    id bigint NOT NULL,
    name text NOT NULL,
    run bigint DEFAULT 1 NOT NULL,
    key_id bigint NOT NULL,
    url text NOT NULL,
    world text NOT NULL,
    players integer DEFAULT 0 NOT NULL,
    capacity integer NOT NULL,
    heartbeat_at timestamp with time zone DEFAULT now() NOT NULL,
    draining boolean DEFAULT false NOT NULL
);


--
-- Name: live_servers; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.live_servers AS
 SELECT servers.id,
    servers.name,
    servers.run,
    servers.url,
    servers.world,
    servers.players,
    servers.capacity
   FROM public.servers
  WHERE (servers.heartbeat_at > (now() - '00:00:05'::interval));


--
-- Name: online; Type: VIEW; Schema: admin; Owner: -
--

CREATE VIEW admin.online AS
 SELECT a.name AS account,
    c.name AS "character",
    s.name AS server
   FROM (((public.leases l
     JOIN public.live_servers s ON (((s.id = l.server_id) AND (s.run = l.run))))
     JOIN public.accounts a ON ((a.id = l.account_id)))
     JOIN public.characters c ON ((c.id = l.character_id)));


--
-- Name: VIEW online; Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON VIEW admin.online IS 'Who is playing now, and where.';


--
-- Name: server_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.server_keys (
    id bigint NOT NULL,
    name text NOT NULL,
    key_hash bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone,
    CONSTRAINT server_keys_name_check CHECK ((name <> ''::text))
);


--
-- Name: server_keys; Type: VIEW; Schema: admin; Owner: -
--

CREATE VIEW admin.server_keys AS
 SELECT server_keys.name,
    server_keys.created_at,
    server_keys.revoked_at
   FROM public.server_keys;


--
-- Name: VIEW server_keys; Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON VIEW admin.server_keys IS 'The names of the keys that game servers sign in with.';


--
-- Name: servers; Type: VIEW; Schema: admin; Owner: -
--

CREATE VIEW admin.servers AS
 SELECT s.id,
    s.name,
    (s.id IN ( SELECT live_servers.id
           FROM public.live_servers)) AS live,
    s.url,
    s.world,
    s.players,
    s.capacity,
    s.heartbeat_at,
    k.name AS key
   FROM (public.servers s
     JOIN public.server_keys k ON ((k.id = s.key_id)));


--
-- Name: VIEW servers; Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON VIEW admin.servers IS 'Every game server that has ever registered.';


--
-- Name: settings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settings (
    single boolean DEFAULT true NOT NULL,
    registration_open boolean DEFAULT true NOT NULL,
    CONSTRAINT settings_single_check CHECK (single)
);


--
-- Name: settings; Type: VIEW; Schema: admin; Owner: -
--

CREATE VIEW admin.settings AS
 SELECT settings.registration_open
   FROM public.settings;


--
-- Name: VIEW settings; Type: COMMENT; Schema: admin; Owner: -
--

COMMENT ON VIEW admin.settings IS 'Whether registration is open.';


--
-- Name: accounts_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.accounts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: audit_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: characters_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.characters ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.characters_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: evictions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.evictions (
    server_id bigint NOT NULL,
    run bigint NOT NULL,
    character_id bigint NOT NULL,
    epoch bigint NOT NULL,
    code text NOT NULL,
    message text NOT NULL,
    ordered_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: goose_db_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);


--
-- Name: goose_db_version_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: listed_servers; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.listed_servers AS
 SELECT l.id,
    l.name,
    l.run,
    l.url,
    l.world,
    l.players,
    l.capacity
   FROM (public.live_servers l
     JOIN public.servers s USING (id))
  WHERE (NOT s.draining);


--
-- Name: positions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.positions (
    character_id bigint NOT NULL,
    world text NOT NULL,
    x real NOT NULL,
    y real NOT NULL,
    z real NOT NULL,
    yaw real NOT NULL
)
WITH (fillfactor='70');


--
-- Name: server_keys_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.server_keys ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.server_keys_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: servers_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.servers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.servers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sessions (
    token_hash bytea NOT NULL,
    account_id bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: throttles; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.throttles (
    key text NOT NULL,
    full_at timestamp with time zone NOT NULL
);


--
-- Name: tickets; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tickets (
    ticket_hash bytea NOT NULL,
    character_id bigint NOT NULL,
    server_id bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    used boolean DEFAULT false NOT NULL
);


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES (1, 'alice', '$argon2id$v=19$m=19456,t=2,p=1$iwVFXRyBZq1BA7LJUuXhhg$HH07HyX/FnskLR2+3rYwm77j+gmaK1bPMTXnfodncrQ', '2026-12-26 08:37:14.46142+00', NULL, NULL, NULL, NULL);
INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES (2, 'bob', '$argon2id$v=19$m=19456,t=2,p=1$3kLLJxuv25VH6vXwpd3eiQ$pzjHJ3ZtAflRHuKXLyb5uHen9RV0CTTPVJbQy+Wegxk', '2026-12-26 08:37:14.60013+00', NULL, NULL, '2999-01-01 00:00:00+00', 'shouting');
INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES (4, 'Əli', '$argon2id$v=19$m=19456,t=2,p=1$F0tGZfKGUA/VIDxlE6vqZQ$42JDKGjYNeTf8jpccpaqZlQLYg32QtMSVaa41vx4/Kc', '2026-12-26 08:37:23.607808+00', NULL, NULL, NULL, NULL);
INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES (5, 'əli', '$argon2id$v=19$m=19456,t=2,p=1$EXeNX3zUtLDwHasseAqDlQ$tUMisYzxX3Ml4RDJzN4ktgWRH1QSoyMRfr7jAyKIYSo', '2026-12-26 08:37:23.731618+00', NULL, NULL, NULL, NULL);
INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES (7, 'carol', '$2a$12$xVdlbLNmpMALWn6dAXEJYu4QgJzXXKhuPw4J/Op/VahV/OqQK9arO', '2026-12-26 08:37:24.026886+00', NULL, NULL, NULL, NULL);
INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES (8, 'trudy', '$2a$12$8LCEx/I1UFbv1ur5hnhMnec7G.I6WUjyaLga4aOJVWUQvZ6qhSGXq', '2026-12-26 08:37:24.38852+00', '2999-01-01 00:00:00+00', 'a long holiday', NULL, NULL);
INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES (6, 'mallory', '$argon2id$v=19$m=19456,t=2,p=1$kK15Ji51ul+FdMFzbQCXEA$D0nD5HWVr/ko1e9qQc0XSf8/wV1XyIC/NXJd3iWfcos', '2026-12-26 08:37:23.858351+00', 'infinity', 'aimbot', NULL, NULL);


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-26 08:37:14.304786+00', 'ridgeline', NULL, 'ridgeline', 'insert server_keys', 'local-0d0bdd7e', NULL, '{"id": 1, "name": "local-0d0bdd7e", "key_hash": "(hidden)", "created_at": "2026-12-26T08:37:14.304786+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (2, '2026-12-26 08:37:14.394599+00', 'ridgeline', NULL, 'psql', 'insert server_keys', 'recorded', NULL, '{"id": 2, "name": "recorded", "key_hash": "(hidden)", "created_at": "2026-12-26T08:37:14.394599+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (3, '2026-12-26 08:37:14.46142+00', 'ridgeline', NULL, 'ridgeline', 'insert accounts', 'alice', NULL, '{"id": 1, "name": "alice", "created_at": "2026-12-26T08:37:14.46142+00:00", "password_hash": "(hidden)"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (4, '2026-12-26 08:37:14.553196+00', 'ridgeline', NULL, 'ridgeline', 'insert characters', 'Alice', NULL, '{"id": 1, "xp": 0, "name": "Alice", "stats": {}, "account_id": 1, "created_at": "2026-12-26T08:37:14.553196+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (5, '2026-12-26 08:37:14.60013+00', 'ridgeline', NULL, 'ridgeline', 'insert accounts', 'bob', NULL, '{"id": 2, "name": "bob", "created_at": "2026-12-26T08:37:14.60013+00:00", "password_hash": "(hidden)"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (6, '2026-12-26 08:37:14.648175+00', 'ridgeline', NULL, 'ridgeline', 'insert characters', 'Bøb', NULL, '{"id": 2, "xp": 0, "name": "Bøb", "stats": {}, "account_id": 2, "created_at": "2026-12-26T08:37:14.648175+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (7, '2026-12-26 08:37:14.651932+00', 'ridgeline', NULL, 'ridgeline', 'insert characters', 'Алиса', NULL, '{"id": 3, "xp": 0, "name": "Алиса", "stats": {}, "account_id": 1, "created_at": "2026-12-26T08:37:14.651932+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (8, '2026-12-26 08:37:15.896431+00', 'ridgeline', NULL, 'psql', 'insert positions', 'Alice', NULL, '{"x": 59, "y": 18.609375, "z": 59, "yaw": 1.5, "world": "Åsen Outpost", "character_id": 1}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (9, '2026-12-26 08:37:15.985851+00', 'ridgeline', NULL, 'psql', 'insert positions', 'Bøb', NULL, '{"x": 63, "y": 18.609375, "z": 59, "yaw": 1.5, "world": "Åsen Outpost", "character_id": 2}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (10, '2026-12-26 08:37:19.613857+00', 'ridgeline', NULL, 'psql', 'update accounts', 'bob', '{"mute_reason": null, "muted_until": null}', '{"mute_reason": "shouting", "muted_until": "2999-01-01T00:00:00+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (11, '2026-12-26 08:37:19.613857+00', 'ridgeline', NULL, 'psql', 'kick', 'bob', NULL, '{"reason": "for the record"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (12, '2026-12-26 08:37:23.45794+00', 'ridgeline', NULL, 'ridgeline', 'update accounts', 'bob', '{"password_hash": "(hidden)"}', '{"password_hash": "(hidden)"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (13, '2026-12-26 08:37:23.607808+00', 'ridgeline', NULL, 'ridgeline', 'insert accounts', 'Əli', NULL, '{"id": 4, "name": "Əli", "created_at": "2026-12-26T08:37:23.607808+00:00", "password_hash": "(hidden)"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (14, '2026-12-26 08:37:23.671803+00', 'ridgeline', NULL, 'ridgeline', 'insert characters', 'carol', NULL, '{"id": 4, "xp": 0, "name": "carol", "stats": {}, "account_id": 4, "created_at": "2026-12-26T08:37:23.671803+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (15, '2026-12-26 08:37:23.731618+00', 'ridgeline', NULL, 'ridgeline', 'insert accounts', 'əli', NULL, '{"id": 5, "name": "əli", "created_at": "2026-12-26T08:37:23.731618+00:00", "password_hash": "(hidden)"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (16, '2026-12-26 08:37:23.796007+00', 'ridgeline', NULL, 'ridgeline', 'insert characters', 'əli', NULL, '{"id": 5, "xp": 0, "name": "əli", "stats": {}, "account_id": 5, "created_at": "2026-12-26T08:37:23.796007+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (17, '2026-12-26 08:37:23.858351+00', 'ridgeline', NULL, 'ridgeline', 'insert accounts', 'mallory', NULL, '{"id": 6, "name": "mallory", "created_at": "2026-12-26T08:37:23.858351+00:00", "password_hash": "(hidden)"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (18, '2026-12-26 08:37:23.924094+00', 'ridgeline', NULL, 'ridgeline', 'insert characters', 'Mallory', NULL, '{"id": 6, "xp": 0, "name": "Mallory", "stats": {}, "account_id": 6, "created_at": "2026-12-26T08:37:23.924094+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (19, '2026-12-26 08:37:24.026886+00', 'ridgeline', NULL, 'psql', 'insert accounts', 'carol', NULL, '{"id": 7, "name": "carol", "created_at": "2026-12-26T08:37:24.026886+00:00", "password_hash": "(hidden)"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (20, '2026-12-26 08:37:24.38852+00', 'ridgeline', NULL, 'psql', 'insert accounts', 'trudy', NULL, '{"id": 8, "name": "trudy", "created_at": "2026-12-26T08:37:24.38852+00:00", "password_hash": "(hidden)"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (21, '2026-12-26 08:37:24.756474+00', 'ridgeline', NULL, 'psql', 'update accounts', 'trudy', '{"ban_reason": null, "banned_until": null}', '{"ban_reason": "a long holiday", "banned_until": "2999-01-01T00:00:00+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (22, '2026-12-26 08:37:24.848183+00', 'ridgeline', NULL, 'psql', 'update characters', 'Алиса', '{"xp": 0, "stats": {}}', '{"xp": 5000000000, "stats": {"laps": -2, "tags": 3.0}}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (23, '2026-12-26 08:37:25.012091+00', 'ridgeline', NULL, 'psql', 'grant', 'moderator', NULL, NULL);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (24, '2026-12-26 08:37:25.127929+00', 'ridgeline', NULL, 'ridgeline', 'update accounts', 'mallory', '{"ban_reason": null, "banned_until": null}', '{"ban_reason": "aimbot", "banned_until": "infinity"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (25, '2026-12-26 08:37:25.167026+00', 'ridgeline', NULL, 'ridgeline', 'insert server_keys', 'retired', NULL, '{"id": 3, "name": "retired", "key_hash": "(hidden)", "created_at": "2026-12-26T08:37:25.167026+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (26, '2026-12-26 08:37:25.194989+00', 'ridgeline', NULL, 'ridgeline', 'update server_keys', 'retired', '{"revoked_at": null}', '{"revoked_at": "2026-12-26T08:37:25.194989+00:00"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (27, '2026-12-26 08:37:25.225914+00', 'ridgeline', NULL, 'ridgeline', 'update settings', NULL, '{"registration_open": true}', '{"registration_open": false}');


--
-- Data for Name: characters; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.characters OVERRIDING SYSTEM VALUE VALUES (2, 2, 'Bøb', '2026-12-26 08:37:14.648175+00', 0, '{"outs": 1, "shots": 3}');
INSERT INTO public.characters OVERRIDING SYSTEM VALUE VALUES (1, 1, 'Alice', '2026-12-26 08:37:14.553196+00', 70, '{"hits": 2, "tags": 1, "shots": 4}');
INSERT INTO public.characters OVERRIDING SYSTEM VALUE VALUES (4, 4, 'carol', '2026-12-26 08:37:23.671803+00', 0, '{}');
INSERT INTO public.characters OVERRIDING SYSTEM VALUE VALUES (5, 5, 'əli', '2026-12-26 08:37:23.796007+00', 0, '{}');
INSERT INTO public.characters OVERRIDING SYSTEM VALUE VALUES (6, 6, 'Mallory', '2026-12-26 08:37:23.924094+00', 0, '{}');
INSERT INTO public.characters OVERRIDING SYSTEM VALUE VALUES (3, 1, 'Алиса', '2026-12-26 08:37:14.651932+00', 5000000000, '{"laps": -2, "tags": 3.0}');


--
-- Data for Name: evictions; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: goose_db_version; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.goose_db_version VALUES (1, 0, true, '2026-12-26 08:37:14.161286');
INSERT INTO public.goose_db_version VALUES (2, 1, true, '2026-12-26 08:37:14.171667');
INSERT INTO public.goose_db_version VALUES (3, 2, true, '2026-12-26 08:37:14.199286');
INSERT INTO public.goose_db_version VALUES (4, 3, true, '2026-12-26 08:37:14.239064');
INSERT INTO public.goose_db_version VALUES (5, 4, true, '2026-12-26 08:37:14.243733');
INSERT INTO public.goose_db_version VALUES (6, 5, true, '2026-12-26 08:37:14.283753');
INSERT INTO public.goose_db_version VALUES (7, 6, true, '2026-12-26 08:37:14.29945');


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.leases VALUES (2, 1, 2, NULL, 1, 3, NULL);
INSERT INTO public.leases VALUES (1, 1, 1, NULL, 1, 4, NULL);


--
-- Data for Name: positions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.positions VALUES (2, 'Åsen Outpost', 286.8379, 12.044922, 206.39355, 0);
INSERT INTO public.positions VALUES (1, 'Åsen Outpost', 64.84863, 18.609375, 59, 1.5707964);


--
-- Data for Name: server_keys; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.server_keys OVERRIDING SYSTEM VALUE VALUES (1, 'local-0d0bdd7e', '\x9a6b3de3a778cc71e680c34d1e4c00c50363eb34b7ff8ccd2e30f8358902a2bc', '2026-12-26 08:37:14.304786+00', NULL);
INSERT INTO public.server_keys OVERRIDING SYSTEM VALUE VALUES (2, 'recorded', '\xf7b2e50c135318e736857f8cee13d39f95b3105d7aa9e8464749a111e6075c83', '2026-12-26 08:37:14.394599+00', NULL);
INSERT INTO public.server_keys OVERRIDING SYSTEM VALUE VALUES (3, 'retired', '\x3c58353f8f95e87fdbf61d32c874b5a0e98d3f999574f629e9c5012dea155d4c', '2026-12-26 08:37:25.167026+00', '2026-12-26 08:37:25.194989+00');


--
-- Data for Name: servers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.servers OVERRIDING SYSTEM VALUE VALUES (1, 'outpost', 2, 2, 'ws://127.0.0.1:37785', 'Åsen Outpost', 0, 5000, '-infinity', false);


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.sessions VALUES ('\x6fc26201c352ecc2204f5702cfdd35031540ba62ac0ee4832c20bf3d4a5d5b58', 1, '2027-01-25 08:37:14.548444+00');
INSERT INTO public.sessions VALUES ('\x654bfd83d36bb291358f82aa422551adfb6ef6fff8c763ee73d1e0b39dfd2474', 4, '2027-01-25 08:37:23.669976+00');
INSERT INTO public.sessions VALUES ('\x7040a7ff5f5f074665688d6f5165befdd2fe503de23b9c499c6b91ac60aa1f65', 5, '2027-01-25 08:37:23.794231+00');


--
-- Data for Name: settings; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.settings VALUES (true, false);


--
-- Data for Name: throttles; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.throttles VALUES ('account alice', '2026-12-26 08:37:44.739068+00');
INSERT INTO public.throttles VALUES ('pair 127.0.0.1/32 alice', '2026-12-26 08:38:44.739662+00');
INSERT INTO public.throttles VALUES ('account bob', '2026-12-26 08:37:23.303651+00');
INSERT INTO public.throttles VALUES ('pair 127.0.0.1/32 bob', '2026-12-26 08:37:23.306821+00');
INSERT INTO public.throttles VALUES ('account Əli', '2026-12-26 08:37:23.611722+00');
INSERT INTO public.throttles VALUES ('pair 127.0.0.1/32 Əli', '2026-12-26 08:37:23.612473+00');
INSERT INTO public.throttles VALUES ('account əli', '2026-12-26 08:37:23.735284+00');
INSERT INTO public.throttles VALUES ('pair 127.0.0.1/32 əli', '2026-12-26 08:37:23.735835+00');
INSERT INTO public.throttles VALUES ('address 127.0.0.1/32 ', '2026-12-26 08:37:23.864407+00');
INSERT INTO public.throttles VALUES ('account mallory', '2026-12-26 08:37:23.865139+00');
INSERT INTO public.throttles VALUES ('pair 127.0.0.1/32 mallory', '2026-12-26 08:37:23.86568+00');


--
-- Data for Name: tickets; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tickets VALUES ('\x3397938e2473172118960d0ac15996c65e656147daac8f4b953076dc1e4f7ed0', 1, 1, '2026-12-26 08:37:46.072009+00', true);


--
-- Name: accounts_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.accounts_id_seq', 8, true);


--
-- Name: audit_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.audit_id_seq', 27, true);


--
-- Name: characters_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.characters_id_seq', 6, true);


--
-- Name: goose_db_version_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.goose_db_version_id_seq', 7, true);


--
-- Name: server_keys_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.server_keys_id_seq', 3, true);


--
-- Name: servers_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.servers_id_seq', 1, true);


--
-- Name: accounts accounts_name_valid; Type: CHECK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE public.accounts
    ADD CONSTRAINT accounts_name_valid CHECK (public.valid_name(name)) NOT VALID;


--
-- Name: accounts accounts_password_is_hashed; Type: CHECK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE public.accounts
    ADD CONSTRAINT accounts_password_is_hashed CHECK ((password_hash ~ '^\$(argon2id|2[aby])\$'::text)) NOT VALID;


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);


--
-- Name: audit audit_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);


--
-- Name: characters characters_name_valid; Type: CHECK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE public.characters
    ADD CONSTRAINT characters_name_valid CHECK (public.valid_name(name)) NOT VALID;


--
-- Name: characters characters_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.characters
    ADD CONSTRAINT characters_pkey PRIMARY KEY (id);


--
-- Name: evictions evictions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.evictions
    ADD CONSTRAINT evictions_pkey PRIMARY KEY (server_id, run, character_id, epoch);


--
-- Name: goose_db_version goose_db_version_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);


--
-- Name: leases leases_character_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_character_id_key UNIQUE (character_id);


--
-- Name: leases leases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (account_id);


--
-- Name: positions positions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.positions
    ADD CONSTRAINT positions_pkey PRIMARY KEY (character_id, world);


--
-- Name: server_keys server_keys_key_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.server_keys
    ADD CONSTRAINT server_keys_key_hash_key UNIQUE (key_hash);


--
-- Name: server_keys server_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.server_keys
    ADD CONSTRAINT server_keys_pkey PRIMARY KEY (id);


--
-- Name: servers servers_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_name_key UNIQUE (name);


--
-- Name: servers servers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (id);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (token_hash);


--
-- Name: settings settings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (single);


--
-- Name: throttles throttles_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.throttles
    ADD CONSTRAINT throttles_pkey PRIMARY KEY (key);


--
-- Name: tickets tickets_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (ticket_hash);


--
-- Name: accounts_muted; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX accounts_muted ON public.accounts USING btree (muted_until) WHERE (muted_until IS NOT NULL);


--
-- Name: accounts_name; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX accounts_name ON public.accounts USING btree (public.name_key(name));


--
-- Name: audit_subject_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX audit_subject_idx ON public.audit USING btree (subject);


--
-- Name: characters_account_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX characters_account_id_idx ON public.characters USING btree (account_id);


--
-- Name: characters_leaders; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX characters_leaders ON public.characters USING btree (xp DESC, id) WHERE (xp > 0);


--
-- Name: characters_name; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX characters_name ON public.characters USING btree (public.name_key(name));


--
-- Name: leases_server_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX leases_server_id_idx ON public.leases USING btree (server_id) WHERE (handover_asked_at IS NOT NULL);


--
-- Name: server_keys_name; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX server_keys_name ON public.server_keys USING btree (name) WHERE (revoked_at IS NULL);


--
-- Name: sessions_account_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sessions_account_id_idx ON public.sessions USING btree (account_id);


--
-- Name: sessions_expires_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sessions_expires_at_idx ON public.sessions USING btree (expires_at);


--
-- Name: tickets_character_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tickets_character_id_idx ON public.tickets USING btree (character_id);


--
-- Name: accounts audit; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER audit AFTER INSERT OR DELETE OR UPDATE ON public.accounts FOR EACH ROW EXECUTE FUNCTION public.audit_row();


--
-- Name: characters audit; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER audit AFTER INSERT OR DELETE OR UPDATE ON public.characters FOR EACH ROW WHEN ((current_setting('ridgeline.task'::text, true) IS DISTINCT FROM 'save'::text)) EXECUTE FUNCTION public.audit_row();


--
-- Name: positions audit; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER audit AFTER INSERT OR DELETE OR UPDATE ON public.positions FOR EACH ROW WHEN ((current_setting('ridgeline.task'::text, true) IS DISTINCT FROM 'save'::text)) EXECUTE FUNCTION public.audit_row();


--
-- Name: server_keys audit; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER audit AFTER INSERT OR DELETE OR UPDATE ON public.server_keys FOR EACH ROW EXECUTE FUNCTION public.audit_row();


--
-- Name: settings audit; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER audit AFTER INSERT OR DELETE OR UPDATE ON public.settings FOR EACH ROW EXECUTE FUNCTION public.audit_row();


--
-- Name: accounts changed; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER changed AFTER UPDATE OF banned_until, password_hash ON public.accounts FOR EACH ROW EXECUTE FUNCTION public.account_changed();


--
-- Name: accounts deleted; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER deleted BEFORE DELETE ON public.accounts FOR EACH ROW EXECUTE FUNCTION public.account_changed();


--
-- Name: characters deleted; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER deleted BEFORE DELETE ON public.characters FOR EACH ROW EXECUTE FUNCTION public.character_deleted();


--
-- Name: characters characters_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.characters
    ADD CONSTRAINT characters_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- Name: leases leases_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- Name: leases leases_character_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_character_id_fkey FOREIGN KEY (character_id) REFERENCES public.characters(id) ON DELETE SET NULL;


--
-- Name: leases leases_server_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_server_id_fkey FOREIGN KEY (server_id) REFERENCES public.servers(id) ON DELETE SET NULL;


--
-- Name: positions positions_character_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.positions
    ADD CONSTRAINT positions_character_id_fkey FOREIGN KEY (character_id) REFERENCES public.characters(id) ON DELETE CASCADE;


--
-- Name: servers servers_key_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.server_keys(id);


--
-- Name: sessions sessions_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- Name: tickets tickets_character_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_character_id_fkey FOREIGN KEY (character_id) REFERENCES public.characters(id) ON DELETE CASCADE;


--
-- Name: tickets tickets_server_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_server_id_fkey FOREIGN KEY (server_id) REFERENCES public.servers(id) ON DELETE CASCADE;


--
-- Name: SCHEMA admin; Type: ACL; Schema: -; Owner: -
--

GRANT USAGE ON SCHEMA admin TO moderator;


--
-- Name: FUNCTION add_server_key(name text, key text); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.add_server_key(name text, key text) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.add_server_key(name text, key text) TO moderator;


--
-- Name: FUNCTION ban(name text, reason text, until timestamp with time zone); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.ban(name text, reason text, until timestamp with time zone) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.ban(name text, reason text, until timestamp with time zone) TO moderator;


--
-- Name: FUNCTION create_account(name text, password text); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.create_account(name text, password text) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.create_account(name text, password text) TO moderator;


--
-- Name: FUNCTION create_server_key(name text); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.create_server_key(name text) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.create_server_key(name text) TO moderator;


--
-- Name: FUNCTION delete_account(name text); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.delete_account(name text) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.delete_account(name text) TO moderator;


--
-- Name: FUNCTION grant_to(role text); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.grant_to(role text) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.grant_to(role text) TO moderator;


--
-- Name: FUNCTION kick(name text, reason text); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.kick(name text, reason text) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.kick(name text, reason text) TO moderator;


--
-- Name: FUNCTION mute(name text, until timestamp with time zone, reason text); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.mute(name text, until timestamp with time zone, reason text) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.mute(name text, until timestamp with time zone, reason text) TO moderator;


--
-- Name: FUNCTION revoke_server_key(name text); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.revoke_server_key(name text) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.revoke_server_key(name text) TO moderator;


--
-- Name: FUNCTION set_password(name text, password text); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.set_password(name text, password text) FROM PUBLIC;


--
-- Name: FUNCTION set_registration(open boolean); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.set_registration(open boolean) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.set_registration(open boolean) TO moderator;


--
-- Name: FUNCTION unban(name text); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.unban(name text) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.unban(name text) TO moderator;


--
-- Name: FUNCTION unmute(name text); Type: ACL; Schema: admin; Owner: -
--

REVOKE ALL ON FUNCTION admin.unmute(name text) FROM PUBLIC;
GRANT ALL ON FUNCTION admin.unmute(name text) TO moderator;


--
-- Name: FUNCTION account_changed(); Type: ACL; Schema: public; Owner: -
--

REVOKE ALL ON FUNCTION public.account_changed() FROM PUBLIC;


--
-- Name: FUNCTION account_named(name text); Type: ACL; Schema: public; Owner: -
--

REVOKE ALL ON FUNCTION public.account_named(name text) FROM PUBLIC;


--
-- Name: FUNCTION audit_row(); Type: ACL; Schema: public; Owner: -
--

REVOKE ALL ON FUNCTION public.audit_row() FROM PUBLIC;


--
-- Name: FUNCTION character_deleted(); Type: ACL; Schema: public; Owner: -
--

REVOKE ALL ON FUNCTION public.character_deleted() FROM PUBLIC;


--
-- Name: FUNCTION evict(account bigint, code text, message text); Type: ACL; Schema: public; Owner: -
--

REVOKE ALL ON FUNCTION public.evict(account bigint, code text, message text) FROM PUBLIC;


--
-- Name: FUNCTION hash_password(password text); Type: ACL; Schema: public; Owner: -
--

REVOKE ALL ON FUNCTION public.hash_password(password text) FROM PUBLIC;


--
-- Name: TABLE accounts; Type: ACL; Schema: admin; Owner: -
--

GRANT SELECT ON TABLE admin.accounts TO moderator;


--
-- Name: TABLE audit_log; Type: ACL; Schema: admin; Owner: -
--

GRANT SELECT ON TABLE admin.audit_log TO moderator;


--
-- Name: TABLE characters; Type: ACL; Schema: admin; Owner: -
--

GRANT SELECT ON TABLE admin.characters TO moderator;


--
-- Name: TABLE online; Type: ACL; Schema: admin; Owner: -
--

GRANT SELECT ON TABLE admin.online TO moderator;


--
-- Name: TABLE server_keys; Type: ACL; Schema: admin; Owner: -
--

GRANT SELECT ON TABLE admin.server_keys TO moderator;


--
-- Name: TABLE servers; Type: ACL; Schema: admin; Owner: -
--

GRANT SELECT ON TABLE admin.servers TO moderator;


--
-- Name: TABLE settings; Type: ACL; Schema: admin; Owner: -
--

GRANT SELECT ON TABLE admin.settings TO moderator;


--
-- PostgreSQL database dump complete
--

\unrestrict fMbYaN0ivlkjd5mFVhBi1yjnZqj3VHOktE9gmLY85e8d6GtJSxXPSnDMwqbc0Cd

