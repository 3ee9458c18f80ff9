-- The rules of accounts are constraints and triggers, so that they hold however a row is changed.

-- +goose Up

CREATE EXTENSION IF NOT EXISTS pgcrypto;

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

-- With no locale to ask what a letter is, this rules out spaces, punctuation, symbols and
-- invisible characters by range. The login server is stricter still.
CREATE FUNCTION valid_name(name text) RETURNS boolean
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN name IS NFC NORMALIZED AND name COLLATE "C" !~ ('[^-A-Za-z0-9_.\u00C0-\U000323AF]|[\u00D7\u00F7\u034F\u061C\u115F\u1160\u1680\u17B4\u17B5\u180B-\u180F'
    '\u2000-\u2BFF\u2E00-\u2E7F\u3000-\u3004\u3164\uE000-\uF8FF\uFE00-\uFE6F\uFEFF-\uFFFF\U0001D173-\U0001D17A\U0001F000-\U0001FBFF]');

ALTER TABLE accounts
    ADD CONSTRAINT accounts_name_valid CHECK (valid_name(name)) NOT VALID,
    ADD CONSTRAINT accounts_password_is_hashed CHECK (password_hash ~ '^\$(argon2id|2[aby])\$') NOT VALID,
    ADD COLUMN banned_until timestamptz, -- 'infinity' for good
    ADD COLUMN ban_reason   text CHECK (char_length(ban_reason) <= 150),
    ADD COLUMN muted_until  timestamptz,
    ADD COLUMN mute_reason  text CHECK (char_length(mute_reason) <= 150);
CREATE INDEX accounts_muted ON accounts (muted_until) WHERE muted_until IS NOT NULL;

ALTER TABLE characters ADD CONSTRAINT characters_name_valid CHECK (valid_name(name)) NOT VALID;

CREATE INDEX ON sessions (expires_at);

CREATE TABLE settings (
    single            boolean PRIMARY KEY DEFAULT true CHECK (single),
    registration_open boolean NOT NULL DEFAULT true
);
INSERT INTO settings DEFAULT VALUES;

-- How much of an allowance of attempts has been used. A crash forgives everyone.
CREATE UNLOGGED TABLE throttles (
    key     text PRIMARY KEY,
    full_at timestamptz NOT NULL
);

-- Orders to put a player out. They outlive the account, and go when the lease is given back.
CREATE TABLE evictions (
    server_id    bigint NOT NULL,
    run          bigint NOT NULL,
    character_id bigint NOT NULL,
    epoch        bigint NOT NULL,
    code         text NOT NULL,
    message      text NOT NULL,
    ordered_at   timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (server_id, run, character_id, epoch)
);

-- Words a ban or a mute for the player, or returns NULL if it is not in force.
CREATE FUNCTION sanction(what text, until timestamptz, reason text) RETURNS text
LANGUAGE sql STABLE
RETURN CASE WHEN until > now() THEN
    what || coalesce(to_char(nullif(until, 'infinity') AT TIME ZONE 'UTC', '" until "YYYY-MM-DD HH24:MI" UTC"'), '') || coalesce(': ' || nullif(reason, ''), '')
END;

-- Locks are taken in one order everywhere: the account, its lease, its characters.
-- +goose StatementBegin
CREATE FUNCTION evict(account bigint, code text, message text) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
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

CREATE FUNCTION account_changed() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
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
END $$;

CREATE FUNCTION character_deleted() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM evict(account_id, 'kicked', 'this character has been deleted') FROM leases WHERE character_id = OLD.id;
    RETURN OLD;
END $$;
-- +goose StatementEnd

CREATE TRIGGER changed AFTER UPDATE OF banned_until, password_hash ON accounts FOR EACH ROW EXECUTE FUNCTION account_changed();
CREATE TRIGGER deleted BEFORE DELETE ON accounts FOR EACH ROW EXECUTE FUNCTION account_changed();
CREATE TRIGGER deleted BEFORE DELETE ON characters FOR EACH ROW EXECUTE FUNCTION character_deleted();

CREATE TABLE audit (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at          timestamptz NOT NULL DEFAULT now(),
    actor       text NOT NULL DEFAULT session_user,
    as_role     text DEFAULT nullif(current_setting('role'), 'none'),
    application text DEFAULT nullif(current_setting('application_name'), ''),
    action      text NOT NULL,
    subject     text,
    before      jsonb,
    after       jsonb
);
CREATE INDEX ON audit (subject);

-- +goose StatementBegin
CREATE FUNCTION audit_row() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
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
-- +goose StatementEnd

CREATE TRIGGER audit AFTER INSERT OR UPDATE OR DELETE ON accounts FOR EACH ROW EXECUTE FUNCTION audit_row();
CREATE TRIGGER audit AFTER INSERT OR UPDATE OR DELETE ON server_keys FOR EACH ROW EXECUTE FUNCTION audit_row();
CREATE TRIGGER audit AFTER INSERT OR UPDATE OR DELETE ON settings FOR EACH ROW EXECUTE FUNCTION audit_row();
-- Game servers' saves are play, not administration.
CREATE TRIGGER audit AFTER INSERT OR UPDATE OR DELETE ON characters FOR EACH ROW
    WHEN (current_setting('ridgeline.task', true) IS DISTINCT FROM 'save') EXECUTE FUNCTION audit_row();
CREATE TRIGGER audit AFTER INSERT OR UPDATE OR DELETE ON positions FOR EACH ROW
    WHEN (current_setting('ridgeline.task', true) IS DISTINCT FROM 'save') EXECUTE FUNCTION audit_row();

REVOKE EXECUTE ON FUNCTION evict, account_changed, character_deleted, audit_row FROM PUBLIC;
