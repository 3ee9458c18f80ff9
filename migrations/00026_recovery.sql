-- A forgotten password is replaced through a link, which is emailed to a confirmed address or made by an admin.
-- Email addresses are never written to the audit log.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply
LOCK accounts IN SHARE ROW EXCLUSIVE MODE;

-- Confirmed addresses. Accounts may share one, since a refusal would tell a stranger who plays here.
CREATE TABLE emails (
    account_id   bigint PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    address      text NOT NULL,
    confirmed_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON emails (lower(address COLLATE "C"), account_id);

CREATE TABLE links (
    token_hash bytea PRIMARY KEY,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    purpose    text NOT NULL CHECK (purpose IN ('reset', 'confirm')),
    address    text, -- that it was sent to, or NULL if an admin made it
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON links (account_id);

-- +goose StatementBegin

-- Ends an account's links, since what they were made for has changed.
CREATE FUNCTION end_links() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    IF TG_TABLE_NAME = 'emails' THEN
        DELETE FROM links WHERE account_id = coalesce(NEW.account_id, OLD.account_id);
    -- As in account_changed, hashing the same password anew is no change.
    ELSIF (current_setting('ridgeline.task', true) = 'rehash' AND NEW.password_hash LIKE '$argon2id$%') IS NOT TRUE THEN
        DELETE FROM links WHERE account_id = NEW.id;
    END IF;
    RETURN NULL;
END $$;

-- Uses up a link and returns it, or returns NULL if it is not in force.
CREATE FUNCTION take_link(hash bytea, wanted text) RETURNS links
LANGUAGE plpgsql AS $$
DECLARE
    taken links;
BEGIN
    PERFORM FROM accounts WHERE id = (SELECT account_id FROM links WHERE token_hash = hash) FOR NO KEY UPDATE;
    DELETE FROM links WHERE token_hash = hash AND purpose = wanted AND expires_at > now() RETURNING * INTO taken;
    RETURN taken;
END $$;

CREATE FUNCTION audit_account(deed text, account bigint) RETURNS void
LANGUAGE sql SET search_path FROM CURRENT AS $$
    INSERT INTO audit (action, subject, account_id) SELECT deed, name, id FROM accounts WHERE id = account;
$$;

-- Returns whether the link was in force.
CREATE FUNCTION reset_password(hash bytea, new_password_hash text) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    link links := take_link(hash, 'reset');
BEGIN
    PERFORM audit_account(CASE WHEN link.address IS NULL THEN 'use reset link' ELSE 'use emailed reset link' END, link.account_id);
    UPDATE accounts SET password_hash = new_password_hash WHERE id = link.account_id;
    RETURN FOUND;
END $$;

-- Returns whether the link was in force.
CREATE FUNCTION confirm_email(hash bytea) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    link links := take_link(hash, 'confirm');
BEGIN
    IF link.account_id IS NULL THEN
        RETURN false;
    END IF;
    INSERT INTO emails (account_id, address) VALUES (link.account_id, link.address)
    ON CONFLICT (account_id) DO UPDATE SET address = excluded.address, confirmed_at = now();
    PERFORM audit_account('confirm email', link.account_id);
    RETURN true;
END $$;

CREATE FUNCTION remove_email(account bigint) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM FROM accounts WHERE id = account FOR NO KEY UPDATE;
    DELETE FROM links WHERE account_id = account AND address IS NOT NULL;
    DELETE FROM emails WHERE account_id = account;
    IF FOUND THEN
        PERFORM audit_account('remove email', account);
    END IF;
END $$;

CREATE FUNCTION admin.create_reset_link(name text) RETURNS text
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    account bigint := account_named(name);
    token text := encode(gen_random_bytes(16), 'hex');
BEGIN
    PERFORM require_right('admin.set_password(text, text)');
    PERFORM FROM accounts WHERE id = account FOR NO KEY UPDATE;
    DELETE FROM links WHERE account_id = account AND purpose = 'reset';
    INSERT INTO links (token_hash, account_id, purpose, expires_at) VALUES (secret_hash(token), account, 'reset', now() + '24 hours');
    PERFORM audit_account('create reset link', account);
    RETURN '/reset/' || token;
END $$;

CREATE FUNCTION admin.remove_email(name text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT remove_email(account_named($1));
$$;
-- +goose StatementEnd

CREATE TRIGGER end_links AFTER UPDATE OF password_hash ON accounts FOR EACH ROW
    WHEN (OLD.password_hash IS DISTINCT FROM NEW.password_hash) EXECUTE FUNCTION end_links();
CREATE TRIGGER end_links AFTER INSERT OR UPDATE OR DELETE ON emails FOR EACH ROW EXECUTE FUNCTION end_links();

CREATE VIEW admin.emails AS
SELECT a.name AS account, e.address, e.confirmed_at, e.account_id FROM emails e JOIN accounts a ON a.id = e.account_id;

COMMENT ON FUNCTION admin.create_reset_link IS 'Returns the path of a page on the login server where a player can choose a new password, '
    'once, within 24 hours. It ends the account''s earlier reset links.';
COMMENT ON FUNCTION admin.remove_email IS 'Forgets an account''s email address, so that it can no longer be used to reset the password.';
COMMENT ON VIEW admin.emails IS 'The email addresses that players have confirmed.';

REVOKE EXECUTE ON FUNCTION end_links, take_link, audit_account, reset_password, confirm_email, remove_email,
    admin.create_reset_link, admin.remove_email FROM PUBLIC;
