-- Fits what has just been restored to this database and this moment. It must suit every version of the schema.
DO $$
DECLARE
    routine regprocedure;
BEGIN
    -- Functions remember where pgcrypto was, and here it may be in another schema.
    FOR routine IN
        SELECT p.oid FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace, unnest(proconfig) setting
        WHERE setting LIKE 'search\_path=%, %, pg\_temp'
            AND (nspname = 'admin' OR nspname = current_schema() AND proname = ANY (current_setting('ridgeline.functions')::name[]))
    LOOP
        EXECUTE format('ALTER ROUTINE %s SET search_path = %I, %s, pg_temp', routine, current_schema(),
            (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'pgcrypto'));
    END LOOP;

    -- Sign off the game servers that were running then. One that still is must not save its world over the restored one.
    IF to_regclass('live_servers') IS NOT NULL THEN
        UPDATE servers SET run = run + 1, players = 0, heartbeat_at = '-infinity' WHERE heartbeat_at <> '-infinity';
    END IF;
    IF 'end_run' = ANY (current_setting('ridgeline.functions')::name[]) THEN
        PERFORM end_run(id, 'the database was restored from a backup') FROM runs WHERE ended IS NULL;
    END IF;
END $$;
