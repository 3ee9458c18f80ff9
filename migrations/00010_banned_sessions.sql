-- A ban deletes an account's sessions. Their hashes are kept here, so that a player who comes back with
-- one can be told of the ban. They let nobody in, even once the ban has ended.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply
LOCK sessions;

CREATE TABLE banned_sessions (
    token_hash bytea PRIMARY KEY,
    account_id bigint NOT NULL, -- may have been deleted since
    expires_at timestamptz NOT NULL
);

-- +goose StatementBegin
CREATE FUNCTION session_deleted() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    INSERT INTO banned_sessions (token_hash, account_id, expires_at)
    SELECT OLD.token_hash, id, OLD.expires_at FROM accounts WHERE id = OLD.account_id AND banned_until > now()
    ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
-- +goose StatementEnd

REVOKE EXECUTE ON FUNCTION session_deleted FROM PUBLIC;

CREATE TRIGGER deleted AFTER DELETE ON sessions FOR EACH ROW EXECUTE FUNCTION session_deleted();
