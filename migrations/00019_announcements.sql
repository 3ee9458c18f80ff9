-- What admins tell everyone: announcements, the message of the day, and maintenance.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply

-- Each heartbeat returns those whose time has just come. A countdown is announcements whose time has not.
CREATE TABLE announcements (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at      timestamptz NOT NULL DEFAULT now(),
    message text NOT NULL
);

-- +goose StatementBegin

-- Returns a text as one line, or NULL if it is blank.
CREATE FUNCTION one_line(what text, typed text, longest integer) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    line text := nullif(trim(regexp_replace(typed, '[\s\u0001-\u001F\u007F\uFEFF]+', ' ', 'g')), '');
BEGIN
    IF char_length(line) > longest THEN
        RAISE invalid_parameter_value USING MESSAGE =
            format('%s may have at most %s characters, and this has %s', what, longest, char_length(line));
    END IF;
    RETURN line;
END $$;

-- Words a length of time, to the nearest of the largest unit that it has two of, or exactly one.
CREATE FUNCTION in_words(span interval) RETURNS text
LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT format('%s %s%s', round(seconds / size), unit, CASE WHEN round(seconds / size) <> 1 THEN 's' END)
    FROM (SELECT round(extract(epoch FROM span)) AS seconds) given,
        (VALUES ('day', 86400), ('hour', 3600), ('minute', 60), ('second', 1)) units (unit, size)
    WHERE seconds >= 2 * size OR seconds = size OR size = 1 ORDER BY size DESC LIMIT 1;
$$;

-- Words maintenance that is so far off, or that has begun. Returns NULL for none.
CREATE FUNCTION maintenance_notice(remaining interval, reason text) RETURNS text
LANGUAGE sql IMMUTABLE SET search_path FROM CURRENT AS $$
    SELECT CASE
        WHEN remaining > '0' THEN 'The game closes for maintenance in ' || in_words(remaining)
        WHEN remaining <= '0' THEN 'The game is closed for maintenance'
    END || coalesce(': ' || reason, '.');
$$;

-- Returns the lines that a player is shown on the list of servers, and on joining.
CREATE FUNCTION greeting() RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    given settings := (SELECT s FROM settings s);
BEGIN
    IF given.maintenance_at IS NULL THEN
        RETURN array_remove(ARRAY[given.motd], NULL);
    END IF;
    RETURN array_remove(ARRAY[maintenance_notice(given.maintenance_at - now(), given.maintenance_reason), given.motd], NULL);
END $$;

-- Returns why only staff may play just now, or NULL if all may.
CREATE FUNCTION why_closed() RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT maintenance_notice('0', maintenance_reason) FROM settings WHERE maintenance_at <= now());
END $$;

CREATE FUNCTION admin.announce(message text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    line text := one_line('an announcement', message, 200);
BEGIN
    IF line IS NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'an announcement cannot be blank';
    END IF;
    INSERT INTO announcements (at, message) VALUES (clock_timestamp(), 'Announcement: ' || line);
    INSERT INTO audit (action, after) VALUES ('announce', jsonb_build_object('message', line));
END $$;

CREATE FUNCTION admin.set_motd(message text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    UPDATE settings SET motd = one_line('the message of the day', message, 200);
$$;

CREATE FUNCTION admin.start_maintenance(delay interval DEFAULT '0', reason text DEFAULT NULL) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    IF delay IS NULL OR delay NOT BETWEEN '0' AND '30 days' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'maintenance can start in 0 seconds to 30 days';
    END IF;
    UPDATE settings SET maintenance_at = now() + delay, maintenance_reason = one_line('a reason', reason, 150);
END $$;

CREATE FUNCTION admin.end_maintenance() RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    UPDATE settings SET maintenance_at = NULL, maintenance_reason = NULL;
$$;

CREATE FUNCTION maintenance_changed() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    delay interval := NEW.maintenance_at - now();
    marks interval[] := '{1 day, 6 hours, 1 hour, 30 min, 15 min, 10 min, 5 min, 2 min, 1 min, 30 s, 10 s, 0}';
BEGIN
    DELETE FROM announcements WHERE at > clock_timestamp();
    IF NEW.maintenance_at IS NULL THEN
        INSERT INTO announcements (message)
        VALUES (CASE WHEN OLD.maintenance_at > now() THEN 'The maintenance is cancelled.' ELSE 'The maintenance is over.' END);
    ELSE
        INSERT INTO announcements (at, message)
        SELECT NEW.maintenance_at - mark, maintenance_notice(mark, NEW.maintenance_reason)
        FROM (SELECT delay UNION SELECT unnest(marks)) countdown (mark) WHERE mark <= delay ORDER BY mark DESC;
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER maintenance_changed AFTER UPDATE ON settings FOR EACH ROW
    WHEN (OLD.maintenance_at IS DISTINCT FROM NEW.maintenance_at) EXECUTE FUNCTION maintenance_changed();

COMMENT ON FUNCTION admin.announce IS 'Shows a line of up to 200 characters to everyone who is playing.';
COMMENT ON FUNCTION admin.set_motd IS 'Sets the message of the day, which players see on the list of servers and on joining. NULL clears it.';
COMMENT ON FUNCTION admin.start_maintenance IS 'Counts down a delay, and then puts out and keeps out every player who has no role.';
COMMENT ON FUNCTION admin.end_maintenance IS 'Cancels the countdown to maintenance, or lets players in again.';

REVOKE EXECUTE ON FUNCTION maintenance_changed, admin.announce, admin.set_motd, admin.start_maintenance, admin.end_maintenance FROM PUBLIC;
