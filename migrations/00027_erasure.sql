-- Erasing an account deletes it, and takes its names and addresses out of the records that outlive it. Every step goes by
-- an index, or reads only a table that stays small. docs/privacy.md is the guide.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply
LOCK audit, things, ledger IN SHARE ROW EXCLUSIVE MODE;

-- A game server that is running still has these characters' names, and sends them with its things.
CREATE TABLE erased_characters (
    id        bigint PRIMARY KEY,
    erased_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON erased_characters (erased_at);

CREATE INDEX things_owned ON things (owner_id) WHERE owner_name IS NOT NULL;
CREATE INDEX things_shared ON things USING gin (allowed jsonb_path_ops) WITH (fastupdate = off) WHERE allowed IS NOT NULL;
CREATE INDEX ledger_givers ON ledger (from_id) WHERE from_name IS NOT NULL;
CREATE INDEX ledger_takers ON ledger (to_id) WHERE to_name IS NOT NULL;

-- Nothing else leads from an account to the names that it had deleted before the log noted accounts.
UPDATE audit SET account_id = coalesce(before->>'account_id', before->>'id')::bigint
WHERE action IN ('delete accounts', 'delete characters') AND account_id IS NULL;
CREATE INDEX audit_deleted_accounts ON audit (name_key(subject)) WHERE action = 'delete accounts';

-- The fields of the audit log that staff write, and in which they may name anybody.
CREATE FUNCTION prose_fields() RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN '{reason, ban_reason, mute_reason, message, motd, maintenance_reason}'::text[];

CREATE FUNCTION prose_words(before jsonb, after jsonb) RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (SELECT words_of(string_agg(concat_ws(' ', before->>field, after->>field), ' ')) FROM unnest(prose_fields()) field);

CREATE INDEX audit_words ON audit USING gin (prose_words(before, after)) WITH (fastupdate = off)
WHERE before ?| prose_fields() OR after ?| prose_fields();

-- What an allowance of an address is kept under once the address has been erased. To delete it would refill it, and so
-- sell more guesses at passwords for the price of registering.
CREATE FUNCTION hidden_throttle(key text) RETURNS text
LANGUAGE sql STABLE STRICT PARALLEL SAFE
RETURN encode(secret_hash(key), 'base64');

-- +goose StatementBegin

-- Returns the names that an account and its characters have, or had by some entries of the audit log.
CREATE FUNCTION names_of(account bigint, entries bigint[]) RETURNS TABLE (name text, since timestamptz)
LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT name, min(at) FROM (
        SELECT name, created_at FROM accounts WHERE id = account
        UNION ALL
        SELECT name, created_at FROM characters WHERE account_id = account
        UNION ALL
        SELECT unnest(ARRAY[subject, before->>'name']), at FROM audit WHERE id = ANY (entries)
    ) known (name, at)
    WHERE name <> '(erased)' GROUP BY name;
$$;

-- Returns the entries of the audit log that are about an account. The oldest give only a name, which may have been somebody
-- else's at the time, and which leads by any renames to more names.
CREATE FUNCTION entries_about(account bigint) RETURNS bigint[]
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
DECLARE
    entries bigint[] := ARRAY(SELECT id FROM audit WHERE account_id = account);
    searched text[] := '{}';
    fresh text[];
BEGIN
    LOOP
        fresh := ARRAY(SELECT name FROM names_of(account, entries) EXCEPT SELECT unnest(searched));
        EXIT WHEN fresh = '{}';
        searched := searched || fresh;
        entries := entries || ARRAY(
            SELECT id FROM (
                SELECT id, account_id,
                    max(ARRAY[id, coalesce(account_id, (after->>'account_id')::bigint, (after->>'id')::bigint)])
                        FILTER (WHERE after ? 'name') OVER (PARTITION BY subject ORDER BY id) AS naming
                FROM audit WHERE subject = ANY (fresh) AND action ~ '^(kick|give|take|\w+ (accounts|characters|positions|progress))$'
            ) named
            WHERE account_id IS NULL AND coalesce(naming[2], account) = account);
    END LOOP;
    RETURN entries;
END $$;

-- Returns an account's characters, with those that it has deleted.
CREATE FUNCTION characters_ever_of(account bigint) RETURNS bigint[]
LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT ARRAY(
        SELECT id FROM characters WHERE account_id = account
        UNION
        SELECT (before->>'id')::bigint FROM audit WHERE account_id = account AND action = 'delete characters');
$$;

-- Blanks every text but those that are known to name nobody.
CREATE FUNCTION without_texts(fields jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT coalesce(jsonb_object_agg(key, CASE
        WHEN jsonb_typeof(value) = 'string' AND key !~ '^(role|game|kind|world)$|(_at|until|_hash)$' THEN '"(erased)"' ELSE value
    END), '{}') FROM jsonb_each(fields);
$$;

CREATE FUNCTION without_word_in_prose(fields jsonb, word text) RETURNS jsonb
LANGUAGE sql IMMUTABLE STRICT SET search_path FROM CURRENT AS $$
    SELECT fields || coalesce(jsonb_object_agg(field, without_word(fields->>field, word)), '{}')
    FROM unnest(prose_fields()) field WHERE fields->>field <> '';
$$;

-- Takes a name out of what others have written since it was taken. What is older is left, or anybody could remove a word
-- from all the records by registering it.
CREATE FUNCTION erase_mentions(word text, since timestamptz) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
DECLARE
    entry audit;
BEGIN
    -- As in erase_from_chat, the words are looked up first, and alone.
    UPDATE chat SET text = without_word(text, word) WHERE words_of(text) @> ARRAY[word] AND (at >= since) IS TRUE;
    UPDATE evidence SET text = without_word(text, word) WHERE words_of(text) @> ARRAY[word] AND (at >= since) IS TRUE;
    UPDATE reports SET reason = without_word(reason, word), note = without_word(note, word)
    WHERE words_of(reason || ' ' || coalesce(note, '')) @> ARRAY[word] AND (at >= since) IS TRUE;

    UPDATE invites SET note = without_word(note, word) WHERE created_at >= since AND words_of(note) @> ARRAY[word];

    -- The log leads to whatever else staff have written.
    FOR entry IN
        SELECT * FROM audit
        WHERE (before ?| prose_fields() OR after ?| prose_fields()) AND prose_words(before, after) @> ARRAY[word] AND (at >= since) IS TRUE
    LOOP
        UPDATE accounts SET ban_reason = left(without_word(ban_reason, word), 150), mute_reason = left(without_word(mute_reason, word), 150)
        WHERE id = entry.account_id AND words_of(concat_ws(' ', ban_reason, mute_reason)) @> ARRAY[word];
        IF entry.action = 'ban address' THEN
            -- The entry may have lost its address to an earlier erasure.
            UPDATE address_bans SET reason = without_word(reason, word)
            WHERE entry.subject IN (abbrev(address::inet), '(erased)') AND words_of(reason) @> ARRAY[word];
        ELSIF entry.action IN ('announce', 'update settings') THEN
            UPDATE announcements SET message = without_word(message, word);
            UPDATE settings SET motd = without_word(motd, word), maintenance_reason = without_word(maintenance_reason, word);
        END IF;
    END LOOP;
    -- This comes last, since those changes are logged too.
    UPDATE audit SET before = without_word_in_prose(before, word), after = without_word_in_prose(after, word)
    WHERE (before ?| prose_fields() OR after ?| prose_fields()) AND prose_words(before, after) @> ARRAY[word] AND (at >= since) IS TRUE;
END $$;

-- A key is a kind, perhaps an address, and what was typed for a name.
CREATE FUNCTION erase_from_throttles(names text[], addresses cidr[]) RETURNS void
LANGUAGE sql SET search_path FROM CURRENT SET enable_seqscan = on AS $$
    DELETE FROM throttles WHERE split_part(key, ' ', -1) = ANY (ARRAY(SELECT name_key(unnest(names))));
    WITH gone AS (DELETE FROM throttles WHERE string_to_array(key, ' ') && addresses::text[] RETURNING *)
    INSERT INTO throttles AS t (key, full_at, taken_at) SELECT hidden_throttle(key), full_at, taken_at FROM gone WHERE full_at > now()
    ON CONFLICT (key) DO UPDATE SET full_at = greatest(t.full_at, excluded.full_at), taken_at = excluded.taken_at;
$$;

-- The account may have been deleted already. The origin is the address from which its owner asked, or NULL.
CREATE FUNCTION erase_account(account bigint, origin inet) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
DECLARE
    its_characters bigint[];
    entries bigint[];
    names text[];
    sinces timestamptz[];
    its_emails text[];
    addresses cidr[];
BEGIN
    PERFORM FROM accounts WHERE id = account FOR UPDATE;
    its_characters := characters_ever_of(account);
    entries := entries_about(account);
    SELECT array_agg(name), array_agg(since) INTO names, sinces FROM names_of(account, entries);
    its_emails := ARRAY(SELECT address FROM emails WHERE account_id = account UNION SELECT address FROM links WHERE account_id = account);
    addresses := ARRAY(
        SELECT household FROM visits WHERE account_id = account
        UNION SELECT household(address) FROM tickets WHERE character_id = ANY (its_characters)
        UNION SELECT household(origin));

    INSERT INTO audit (action, account_id) VALUES ('erase account', account);
    DELETE FROM accounts WHERE id = account;
    DELETE FROM banned_sessions WHERE account_id = account;
    INSERT INTO erased_characters (id) SELECT unnest(its_characters) ON CONFLICT DO NOTHING;
    UPDATE evictions SET message = 'this account has been deleted' WHERE character_id = ANY (its_characters);
    UPDATE runs SET ended = 'it sent the items of a character whose lease it does not hold'
    WHERE ended LIKE 'it sent the items of %' AND split_part(ended, '''', 2) = ANY (names);
    UPDATE invites SET note = '(erased)'
    WHERE code = ANY (ARRAY(SELECT after->>'code' FROM audit WHERE account_id = account AND action = 'use invite'))
        AND note IS NOT NULL AND (uses = 1 OR words_of(note) && ARRAY(SELECT word_key(unnest(names))));

    -- A name that somebody else has now is theirs.
    SELECT array_agg(own.name), array_agg(since) INTO names, sinces FROM unnest(names, sinces) own (name, since)
    WHERE NOT EXISTS (SELECT FROM accounts a WHERE name_key(a.name) = name_key(own.name))
        AND NOT EXISTS (SELECT FROM characters c WHERE name_key(c.name) = name_key(own.name));
    PERFORM erase_mentions(word_key(name), since) FROM unnest(names, sinces) own (name, since);
    PERFORM erase_from_throttles(names || its_emails, addresses);

    entries := entries || ARRAY(SELECT id FROM audit WHERE account_id = account);
    UPDATE audit SET subject = '(erased)', before = without_texts(before), after = without_texts(after) WHERE id = ANY (entries);
    UPDATE audit SET actor = '(erased)' WHERE actor_id = account;
    UPDATE audit SET subject = '(erased)'
    WHERE subject = ANY (ARRAY(SELECT abbrev(unnest(addresses)::inet))) AND action IN ('ban address', 'unban address');
END $$;

-- Keeps a game server from storing an erased name again.
CREATE FUNCTION leave_out_erased() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
BEGIN
    IF EXISTS (SELECT FROM erased_characters WHERE id = NEW.owner_id) THEN
        NEW.owner_name := NULL;
    END IF;
    IF jsonb_typeof(NEW.allowed) = 'array' THEN
        NEW.allowed := (
            SELECT jsonb_agg(person ORDER BY place) FROM jsonb_array_elements(NEW.allowed) WITH ORDINALITY p (person, place)
            WHERE NOT EXISTS (SELECT FROM erased_characters WHERE id = (person->'id')::bigint));
    END IF;
    RETURN NEW;
END $$;

-- Takes an erased character out of what game servers store. It passes over the rows of a batch that is being stored, so
-- login servers call it again for a while.
CREATE FUNCTION erase_from_games(erased bigint) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
BEGIN
    -- The trigger leaves the name out.
    UPDATE things SET allowed = allowed WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM things
        WHERE owner_id = erased AND owner_name IS NOT NULL OR allowed @> jsonb_build_array(jsonb_build_object('id', erased))
        FOR NO KEY UPDATE SKIP LOCKED));
    UPDATE ledger SET from_name = NULL WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM ledger WHERE from_id = erased AND from_name IS NOT NULL FOR NO KEY UPDATE SKIP LOCKED));
    UPDATE ledger SET to_name = NULL WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM ledger WHERE to_id = erased AND to_name IS NOT NULL FOR NO KEY UPDATE SKIP LOCKED));
    -- A game may have put the name in a field.
    DELETE FROM belongings WHERE ctid = ANY (ARRAY(SELECT ctid FROM belongings WHERE character_id = erased FOR UPDATE SKIP LOCKED));
    DELETE FROM character_items
    WHERE ctid = ANY (ARRAY(SELECT ctid FROM character_items WHERE character_id = erased FOR UPDATE SKIP LOCKED));
END $$;

CREATE FUNCTION character_erased() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM erase_from_games(NEW.id);
    RETURN NULL;
END $$;

-- All that is stored about the account $1, other than secrets and what would give away another person: who has reported or
-- ignored it, and which member of staff acted. Rows are given whole where they can be, so that a new column is not missed.
CREATE FUNCTION account_data(bigint) RETURNS SETOF json
LANGUAGE sql STABLE SET search_path FROM CURRENT SET jit = off SET timezone = 'UTC' AS $$
WITH ever AS (SELECT characters_ever_of($1) AS ids)
SELECT json_build_object(
    'made_at', now(),
    'account', to_jsonb(a) - '{password_hash, namesake}'::text[],
    'email', (SELECT to_jsonb(e) - 'account_id' FROM emails e WHERE account_id = a.id),
    'links', ARRAY(SELECT to_jsonb(l) - '{account_id, token_hash}'::text[] FROM links l WHERE account_id = a.id),
    'sessions', ARRAY(SELECT json_build_object('expires_at', expires_at) FROM sessions WHERE account_id = a.id ORDER BY expires_at),
    'visits', ARRAY(
        SELECT json_build_object('address', address, 'started_at', started_at, 'ended_at', ended_at)
        FROM visits WHERE account_id = a.id ORDER BY started_at),
    'barred_names', ARRAY(SELECT name FROM reserved_names WHERE account_id = a.id ORDER BY created_at),
    'deleted_characters', ARRAY(SELECT to_jsonb(d) - 'account_id' FROM deleted_characters d WHERE account_id = a.id ORDER BY id),
    'characters', ARRAY(
        SELECT to_jsonb(c) - '{account_id, namesake}'::text[] || jsonb_build_object(
            'positions', ARRAY(SELECT to_jsonb(p) - 'character_id' FROM positions p WHERE character_id = c.id),
            'progress', ARRAY(SELECT to_jsonb(p) - 'character_id' FROM progress p WHERE character_id = c.id),
            'belongings', ARRAY(SELECT to_jsonb(b) - 'character_id' FROM belongings b WHERE character_id = c.id),
            'items', ARRAY(
                SELECT jsonb_strip_nulls(to_jsonb(i) - 'character_id') FROM character_items i
                WHERE character_id = c.id ORDER BY game, slot),
            'mail', ARRAY(SELECT to_jsonb(m) - 'character_id' FROM mail m WHERE character_id = c.id ORDER BY id),
            'things', ARRAY(
                SELECT jsonb_strip_nulls(to_jsonb(t) - '{instance_id, tile, gift, owner_id}'::text[] || jsonb_build_object(
                    'instance', (SELECT name FROM instances WHERE id = t.instance_id),
                    'items', ARRAY(
                        SELECT to_jsonb(i) - '{instance_id, thing_id}'::text[] FROM thing_items i
                        WHERE (instance_id, thing_id) = (t.instance_id, t.id) ORDER BY slot)))
                FROM things t WHERE owner_id = c.id AND owner_name IS NOT NULL ORDER BY instance_id, id),
            'allowed_to_open', ARRAY(
                SELECT json_build_object('kind', kind, 'id', id) FROM things
                WHERE allowed @> jsonb_build_array(jsonb_build_object('id', c.id))),
            'friends', ARRAY(SELECT o.name FROM friends f JOIN characters o ON o.id = f.friend_id WHERE f.character_id = c.id ORDER BY 1),
            'party', (SELECT to_jsonb(m) - 'character_id' FROM party_members m WHERE character_id = c.id),
            'requests_made', ARRAY(
                SELECT json_build_object(
                    'kind', kind, 'to', (SELECT name FROM characters WHERE id = character_id), 'expires_at', expires_at)
                FROM requests WHERE asker_id = c.id),
            'requests_received', ARRAY(
                SELECT json_build_object('kind', kind, 'from', (SELECT name FROM characters WHERE id = asker_id), 'expires_at', expires_at)
                FROM requests WHERE character_id = c.id))
        FROM characters c WHERE account_id = a.id ORDER BY id),
    'ignored', ARRAY(SELECT (SELECT name FROM characters WHERE id = character_id) FROM ignores WHERE account_id = a.id),
    'ledger', ARRAY(
        SELECT jsonb_strip_nulls(to_jsonb(l) - '{id, instance_id}'::text[]) FROM ledger l
        WHERE from_id = ANY (ever.ids) AND from_name IS NOT NULL OR to_id = ANY (ever.ids) AND to_name IS NOT NULL ORDER BY at, id),
    'chat', ARRAY(
        SELECT json_strip_nulls(json_build_object(
            'at', at,
            'character', (SELECT name FROM characters WHERE id = character_id),
            'channel', channel,
            'to', (SELECT name FROM characters WHERE id = recipient_id),
            'text', text))
        FROM (
            SELECT at, number, character_id, channel, recipient_id, text FROM chat WHERE account_id = a.id
            UNION
            SELECT at, number, character_id, channel, recipient_id, text FROM evidence WHERE account_id = a.id
        ) said ORDER BY at, number),
    'reports_made', ARRAY(
        SELECT json_build_object('at', at, 'about', (SELECT name FROM characters WHERE id = character_id), 'reason', reason)
        FROM reports WHERE reporter_account_id = a.id ORDER BY at),
    -- The time or the reason of one would tell who made it, and so would its being new.
    'closed_reports_about_you', ARRAY(
        SELECT json_build_object('closed_on', closed_at::date)
        FROM reports WHERE account_id = a.id AND closed_at IS NOT NULL ORDER BY closed_at),
    'history', ARRAY(
        SELECT json_strip_nulls(json_build_object('at', at, 'action', action, 'name', subject, 'before', before, 'after', after))
        FROM audit WHERE id = ANY ((SELECT entries_about($1))::bigint[]) AND action <> 'close report' ORDER BY id),
    'actions_as_staff', ARRAY(SELECT json_build_object('at', at, 'action', action) FROM audit WHERE actor_id = a.id ORDER BY id))
FROM accounts a, ever WHERE a.id = $1;
$$;

CREATE FUNCTION admin.account_data(name text) RETURNS json
LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT account_data(account_named($1));
$$;

CREATE FUNCTION admin.delete_character(name text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    who characters := character_named(name);
BEGIN
    PERFORM require_right('admin.delete_account(text)');
    PERFORM FROM accounts WHERE id = who.account_id FOR NO KEY UPDATE;
    DELETE FROM characters WHERE id = who.id;
END $$;

CREATE FUNCTION admin.erase_account(name text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT SET jit = off AS $$
DECLARE
    account bigint;
BEGIN
    PERFORM require_right('admin.delete_account(text)');
    BEGIN
        account := account_named(name);
    EXCEPTION WHEN no_data_found THEN
        account := (
            SELECT max(account_id) FROM audit
            WHERE action = 'delete accounts' AND name_key(subject) = name_key(trim(name)) AND subject <> '(erased)');
        IF account IS NULL THEN
            RAISE;
        END IF;
    END;
    PERFORM erase_account(account, NULL);
END $$;
-- +goose StatementEnd

CREATE TRIGGER leave_out_erased BEFORE INSERT OR UPDATE OF allowed ON things FOR EACH ROW
    WHEN (NEW.owner_name IS NOT NULL OR NEW.allowed IS NOT NULL) EXECUTE FUNCTION leave_out_erased();

-- It waits for the commit, so that an admin's open transaction locks nothing that a game server's batch needs.
CREATE CONSTRAINT TRIGGER erased AFTER INSERT ON erased_characters INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION character_erased();

COMMENT ON FUNCTION admin.account_data IS 'Returns what a player would download of their account, for one who cannot log in.';
COMMENT ON FUNCTION admin.delete_character IS 'Deletes a character, and frees its name. Its account stays.';
COMMENT ON FUNCTION admin.erase_account IS 'Deletes an account, and takes its names and addresses out of the audit log and every other '
    'record. It also takes the name of an account that has been deleted.';

REVOKE EXECUTE ON FUNCTION names_of, entries_about, characters_ever_of, erase_mentions, erase_from_throttles, erase_account(bigint, inet),
    leave_out_erased, erase_from_games, character_erased, account_data(bigint), admin.account_data, admin.delete_character,
    admin.erase_account FROM PUBLIC;
