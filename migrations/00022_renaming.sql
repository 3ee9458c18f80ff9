-- Names that players may not choose, and changing a name.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply
LOCK accounts, characters, audit IN SHARE ROW EXCLUSIVE MODE;

-- Game servers ask who has been renamed, since their things have owners' names.
CREATE INDEX audit_renames ON audit (account_id) WHERE action = 'update characters' AND after ? 'name';

CREATE TABLE reserved_names (
    key        text PRIMARY KEY, -- as name_key gives it, with * for any run of characters
    name       text NOT NULL,
    account_id bigint REFERENCES accounts ON DELETE CASCADE, -- that was renamed from it
    barred     boolean NOT NULL DEFAULT false, -- by a rename, and so even to those who may take a reserved name
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX reserved_patterns ON reserved_names (key) WHERE strpos(key, '*') > 0;
CREATE INDEX ON reserved_names (account_id) WHERE account_id IS NOT NULL;

-- +goose StatementBegin

-- Refuses a name that is reserved. Staff may take any, and an account may give a character its own, unless that was
-- taken from it. The account may be NULL.
CREATE FUNCTION check_not_reserved(wanted text, account bigint) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    its_key text := name_key(wanted);
    exact reserved_names := (SELECT r FROM reserved_names r WHERE key = its_key);
    matches boolean := exact.key IS NOT NULL OR EXISTS (
        SELECT FROM reserved_names WHERE strpos(key, '*') > 0 AND its_key LIKE replace(replace(key, '_', '\_'), '*', '%'));
    entitled boolean := EXISTS (SELECT FROM accounts WHERE id = account AND (role IS NOT NULL OR name_key(name) = its_key));
BEGIN
    IF matches AND (NOT entitled OR exact.barred) THEN
        PERFORM refuse('name_taken', format('the name "%s" is reserved; choose another', wanted));
    END IF;
END $$;

CREATE FUNCTION admin.reserve_name(name text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    pattern text := normalize(trim(reserve_name.name), NFC);
    letters text := replace(pattern, '*', '');
    stars integer := char_length(pattern) - char_length(letters);
BEGIN
    IF (valid_name(letters) AND char_length(letters) BETWEEN 2 AND 24 AND stars <= 4) IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE =
            format('a reserved name has 2 to 24 letters, digits or _ - . and up to four *, and %L does not', reserve_name.name);
    END IF;
    INSERT INTO reserved_names (key, name) VALUES (name_key(pattern), pattern) ON CONFLICT (key) DO UPDATE SET account_id = NULL;
    INSERT INTO audit (action, subject) VALUES ('reserve name', pattern);
END $$;

CREATE FUNCTION admin.release_name(name text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    released reserved_names;
BEGIN
    DELETE FROM reserved_names WHERE key = name_key(trim(release_name.name)) RETURNING * INTO released;
    IF NOT FOUND THEN
        RAISE no_data_found USING MESSAGE = format('%L is not among the reserved names', release_name.name);
    END IF;
    INSERT INTO audit (action, subject, account_id) VALUES ('release name', released.name, released.account_id);
END $$;

-- Gives an account, or if one is given its character, a new name.
CREATE FUNCTION change_name(account bigint, its_character bigint, old_name text, typed text, bar_old boolean) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    new_name text := normalize(trim(typed), NFC);
BEGIN
    PERFORM FROM accounts WHERE id = account FOR NO KEY UPDATE;
    IF its_character IS NULL THEN
        UPDATE accounts SET name = new_name WHERE id = account;
    ELSE
        UPDATE characters SET name = new_name WHERE id = its_character;
    END IF;
    IF bar_old AND name_key(old_name) <> name_key(new_name) THEN
        INSERT INTO reserved_names (key, name, account_id, barred) VALUES (name_key(old_name), old_name, account, true)
        ON CONFLICT (key) DO UPDATE SET barred = true;
        INSERT INTO audit (action, subject, account_id) VALUES ('reserve name', old_name, account);
    END IF;
EXCEPTION
    WHEN unique_violation THEN
        RAISE unique_violation USING MESSAGE = format('the name %L, or one that looks like it, is taken', typed);
    WHEN check_violation OR not_null_violation THEN -- its own message would show the row, hash and all
        RAISE check_violation USING MESSAGE = format('a name must be 2 to 24 letters, digits or _ - . and %L is not', typed);
END $$;

CREATE FUNCTION admin.rename_character(name text, new_name text, bar_old boolean DEFAULT false) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT change_name(c.account_id, c.id, c.name, new_name, bar_old) FROM character_named($1) c;
$$;

CREATE FUNCTION admin.rename_account(name text, new_name text, bar_old boolean DEFAULT false) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT change_name(a.id, NULL, a.name, new_name, bar_old) FROM accounts a WHERE id = (SELECT account_named($1));
$$;

-- As before, but one who is renamed stays logged in, like one who is kicked.
CREATE OR REPLACE FUNCTION evict(account bigint, code text, message text) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM FROM accounts WHERE id = account FOR NO KEY UPDATE;
    INSERT INTO evictions (server_id, run, character_id, epoch, code, message)
    SELECT server_id, run, character_id, epoch, code, message
    FROM (SELECT * FROM leases WHERE account_id = account FOR UPDATE) l WHERE server_id IS NOT NULL AND character_id IS NOT NULL
    ON CONFLICT DO NOTHING;
    DELETE FROM tickets WHERE character_id IN (SELECT id FROM characters WHERE account_id = account);
    IF code NOT IN ('kicked', 'renamed') THEN
        DELETE FROM sessions WHERE account_id = account;
    END IF;
END $$;

-- A name is fixed for as long as a character is in the world, so it leaves, and its client joins again.
CREATE FUNCTION character_renamed() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM evict(account_id, 'renamed', 'your character has been renamed to ' || NEW.name) FROM leases WHERE character_id = NEW.id;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER renamed AFTER UPDATE OF name ON characters FOR EACH ROW WHEN (OLD.name <> NEW.name) EXECUTE FUNCTION character_renamed();

CREATE VIEW admin.reserved_names AS
SELECT name, (SELECT a.name FROM accounts a WHERE a.id = account_id) AS taken_from, created_at FROM reserved_names;

COMMENT ON FUNCTION admin.reserve_name IS 'Keeps players from choosing a name, in which * stands for anything. Those who have it keep it.';
COMMENT ON FUNCTION admin.release_name IS 'Lets players choose a reserved name again.';
COMMENT ON FUNCTION admin.rename_character IS 'Renames a character at once, and if asked reserves the old name.';
COMMENT ON FUNCTION admin.rename_account IS 'Changes the name that an account logs in with, and if asked reserves the old one.';
COMMENT ON VIEW admin.reserved_names IS 'The names that players cannot choose, with the account that a rename took each from, if any.';

REVOKE EXECUTE ON FUNCTION change_name, character_renamed, admin.reserve_name, admin.release_name, admin.rename_character,
    admin.rename_account FROM PUBLIC;
