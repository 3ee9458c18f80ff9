-- Staff are accounts that have a role. They have no database login: a login server calls act_as, and then in the same
-- transaction a function of the admin schema. docs/moderation.md is the guide.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply
LOCK accounts, settings, audit;

ALTER TABLE accounts ADD COLUMN role text CHECK (role IN ('admin', 'moderator'));
CREATE INDEX accounts_staff ON accounts (role) WHERE role IS NOT NULL;

ALTER TABLE settings
    ADD COLUMN chat_kept          interval NOT NULL DEFAULT '7 days',
    ADD COLUMN visits_kept        interval NOT NULL DEFAULT '90 days',
    ADD COLUMN motd               text,
    ADD COLUMN maintenance_at     timestamptz, -- from then on, only staff may play
    ADD COLUMN maintenance_reason text;

ALTER TABLE audit
    ADD COLUMN account_id bigint, -- the account that was acted on, which may have been deleted since
    ADD COLUMN actor_id   bigint; -- likewise the one that acted, if it was staff
UPDATE audit l SET account_id = a.id FROM accounts a
WHERE (l.action = 'kick' OR l.after ?| '{banned_until, muted_until}') AND a.name = l.subject AND a.created_at <= l.at;
CREATE INDEX ON audit (account_id, id) WHERE account_id IS NOT NULL;
CREATE INDEX ON audit (actor_id, id) WHERE actor_id IS NOT NULL;

CREATE FUNCTION role_rank(role text) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE role WHEN 'admin' THEN 2 WHEN 'moderator' THEN 1 ELSE 0 END;

-- +goose StatementBegin

-- Fails with a message for a player or for staff, and with one of loginapi's codes for a detail.
CREATE FUNCTION refuse(code text, message text) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    RAISE SQLSTATE 'RL001' USING MESSAGE = message, DETAIL = code;
END $$;

-- Returns the account that has a name, or that has a character of that name.
CREATE FUNCTION account_behind(name text) RETURNS bigint
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    key text := name_key(trim(account_behind.name));
BEGIN
    IF account_behind.name ~* '^\s*(account|character):' OR EXISTS (SELECT FROM accounts a WHERE name_key(a.name) = key) THEN
        RETURN account_named(account_behind.name);
    ELSIF EXISTS (SELECT FROM characters c WHERE name_key(c.name) = key) THEN
        RETURN account_named('character:' || account_behind.name);
    END IF;
    RAISE no_data_found USING MESSAGE = format('no account or character is named %L', trim(account_behind.name));
END $$;

-- Makes the rest of the transaction the doing of a member of staff, who must have at least a role, and a higher one than
-- the target account, unless that is NULL. The place is where they gave the order.
CREATE FUNCTION act_as(staff bigint, place text, least_role text, target bigint) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    own_rank integer;
BEGIN
    -- Neither role can change before the deed is done.
    PERFORM FROM accounts WHERE id IN (staff, target) ORDER BY id FOR NO KEY UPDATE;
    own_rank := role_rank((SELECT role FROM accounts WHERE id = staff AND (banned_until > now()) IS NOT TRUE));
    IF own_rank < role_rank(least_role) THEN
        PERFORM refuse('not_allowed', format('that needs the role of %s', least_role));
    ELSIF own_rank <= (SELECT role_rank(role) FROM accounts WHERE id = target) THEN
        PERFORM refuse('not_allowed', 'you cannot act on an account whose role is as high as your own');
    END IF;
    PERFORM set_config('ridgeline.staff', staff::text, true);
    PERFORM set_config('ridgeline.place', place, true);
END $$;

-- Any database role can set ridgeline.staff, so it counts only from one that could give itself any account.
CREATE FUNCTION acting_staff() RETURNS bigint
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT AS $$
DECLARE
    claimed text := nullif(current_setting('ridgeline.staff', true), '');
    caller text := coalesce(nullif(current_setting('role'), 'none'), session_user);
BEGIN
    RETURN CASE WHEN claimed IS NOT NULL AND has_table_privilege(caller, 'accounts', 'UPDATE') THEN claimed::bigint END;
END $$;

-- Returns the name of the member of staff who is acting, or else of the database role.
CREATE FUNCTION current_actor() RETURNS text
LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT coalesce((SELECT name FROM accounts WHERE id = (SELECT acting_staff())), session_user);
$$;

CREATE FUNCTION stamp_audit() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    NEW.actor_id := acting_staff();
    IF NEW.actor_id IS NOT NULL THEN
        SELECT name, role, current_setting('ridgeline.place') INTO NEW.actor, NEW.as_role, NEW.application
        FROM accounts WHERE id = NEW.actor_id;
    END IF;
    -- The functions that write these give only a name.
    IF NEW.action = 'kick' THEN
        NEW.account_id := (SELECT id FROM accounts WHERE name_key(name) = name_key(NEW.subject) AND name = NEW.subject);
    ELSIF NEW.action IN ('give', 'take') THEN
        NEW.account_id := (SELECT account_id FROM characters WHERE name_key(name) = name_key(NEW.subject) AND name = NEW.subject);
    END IF;
    RETURN NEW;
END $$;

-- As before, and it notes whose account the row is of.
CREATE OR REPLACE FUNCTION audit_row() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    was jsonb := to_jsonb(OLD);
    now jsonb := to_jsonb(NEW);
    whole jsonb := coalesce(now, was);
    own_account bigint := whole->>CASE WHEN TG_TABLE_NAME = 'accounts' THEN 'id' ELSE 'account_id' END;
    its_character characters := (SELECT c FROM characters c WHERE id = (whole->>'character_id')::bigint);
BEGIN
    INSERT INTO audit (action, subject, account_id, before, after)
    SELECT lower(TG_OP) || ' ' || TG_TABLE_NAME,
        coalesce(whole->>'name', its_character.name),
        coalesce(own_account, its_character.account_id),
        jsonb_object_agg(key, CASE WHEN key LIKE '%\_hash' THEN '"(hidden)"' ELSE was->key END) FILTER (WHERE was IS NOT NULL),
        jsonb_object_agg(key, CASE WHEN key LIKE '%\_hash' THEN '"(hidden)"' ELSE now->key END) FILTER (WHERE now IS NOT NULL)
    FROM jsonb_object_keys(whole) key WHERE nullif(was->key, 'null') IS DISTINCT FROM nullif(now->key, 'null')
    HAVING count(*) > 0;
    RETURN NULL;
END $$;

-- A new function must not give an admin a power that the owner has taken from them.
CREATE FUNCTION require_right(older regprocedure) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    IF NOT has_function_privilege(coalesce(nullif(current_setting('role'), 'none'), session_user), older, 'EXECUTE') THEN
        RAISE insufficient_privilege USING MESSAGE = format('this needs the right to call %s', older::regproc);
    END IF;
END $$;

CREATE FUNCTION admin.set_role(name text, role text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    wanted text := lower(trim(set_role.role));
BEGIN
    IF wanted NOT IN ('admin', 'moderator') THEN
        RAISE invalid_parameter_value USING MESSAGE = format('a role is ''admin'', ''moderator'' or NULL, and not %L', set_role.role);
    END IF;
    -- The caller may be giving the role to an account of their own.
    IF wanted IS NOT NULL THEN
        PERFORM require_right(power::regproc) FROM unnest('{admin.kick, admin.mute, admin.unmute, admin.ban, admin.unban}'::text[]) power;
    END IF;
    IF wanted = 'admin' THEN
        PERFORM require_right(power::regproc) FROM unnest('{admin.set_password, admin.set_registration}'::text[]) power;
    END IF;
    UPDATE accounts SET role = wanted WHERE id = (SELECT account_named(set_role.name));
END $$;

CREATE FUNCTION admin.keep_chat(kept interval) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    IF kept IS NULL OR kept NOT BETWEEN '0' AND '90 days' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'chat can be kept for 0 to 90 days';
    END IF;
    UPDATE settings SET chat_kept = kept;
END $$;
-- +goose StatementEnd

CREATE TRIGGER stamp BEFORE INSERT ON audit FOR EACH ROW EXECUTE FUNCTION stamp_audit();

CREATE OR REPLACE VIEW admin.accounts AS
SELECT id, name, created_at, coalesce(banned_until > now(), false) AS banned, banned_until, ban_reason,
    coalesce(muted_until > now(), false) AS muted, muted_until, mute_reason, role
FROM accounts;

CREATE OR REPLACE VIEW admin.characters AS
SELECT id, (SELECT a.name FROM accounts a WHERE a.id = account_id) AS account, name, xp, stats, created_at, account_id FROM characters;

CREATE OR REPLACE VIEW admin.settings AS
SELECT registration_open, chat_kept, visits_kept, motd, maintenance_at, maintenance_reason FROM settings;

CREATE OR REPLACE VIEW admin.audit_log AS
SELECT id, at, actor, as_role, application, action, subject, before, after, account_id, actor_id FROM audit;

-- The log has only what changed, so a reason that was given again is in an earlier entry.
CREATE VIEW admin.sanctions AS
SELECT l.id, a.name AS account, l.at, l.actor, s.kind, s.until,
    CASE s.kind
        WHEN 'kick' THEN l.after->>'reason'
        WHEN 'rename' THEN concat(l.before->>'name', ' to ', l.after->>'name')
        ELSE (
            SELECT e.after->>(s.kind || '_reason') FROM audit e
            WHERE e.account_id = l.account_id AND e.id <= l.id AND e.after ? (s.kind || '_reason') ORDER BY e.id DESC LIMIT 1)
    END AS reason,
    l.account_id
FROM audit l JOIN accounts a ON a.id = l.account_id, LATERAL (
    SELECT 'kick', NULL::timestamptz WHERE l.action = 'kick'
    UNION ALL
    SELECT 'rename', NULL WHERE l.action IN ('update accounts', 'update characters') AND l.after ? 'name'
    UNION ALL
    SELECT CASE WHEN l.after->>ending IS NULL THEN 'un' || kind ELSE kind END, (l.after->>ending)::timestamptz
    FROM (VALUES ('ban', 'banned_until'), ('mute', 'muted_until')) kinds (kind, ending)
    WHERE l.action = 'update accounts' AND l.after ? ending
) s (kind, until);

COMMENT ON FUNCTION admin.set_role IS 'Makes an account an ''admin'' or a ''moderator'', or with NULL an ordinary player.';
COMMENT ON FUNCTION admin.keep_chat IS 'Says how long chat is kept, from 0 (it is not recorded) to 90 days.';
COMMENT ON VIEW admin.accounts IS 'Every account, with its ban, its mute and its role. A time of infinity is for good.';
COMMENT ON VIEW admin.settings IS 'Whether registration is open, how long logs are kept, the message of the day, and any maintenance.';
COMMENT ON VIEW admin.audit_log IS 'Every change to accounts, characters, positions, keys and settings, other than by play, '
    'with the member of staff or the database role that made it.';
COMMENT ON VIEW admin.sanctions IS 'Each ban, unban, mute, unmute, kick and rename that is in the audit log.';

REVOKE EXECUTE ON FUNCTION account_behind, act_as, stamp_audit, require_right, admin.set_role, admin.keep_chat FROM PUBLIC;
