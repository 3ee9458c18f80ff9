-- What the owner has taken from an admin stays taken, and load tests stay out of the audit log.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply
LOCK accounts, characters, positions IN SHARE ROW EXCLUSIVE MODE;

-- Each right in the admin schema, in the words of GRANT, and the roles that have been given it by name.
CREATE VIEW admin_rights AS
SELECT privilege, ARRAY(SELECT pg_get_userbyid(grantee)::text FROM aclexplode(acl) WHERE grantee <> 0) AS holders
FROM (
    SELECT 'USAGE ON SCHEMA admin', nspacl FROM pg_namespace WHERE nspname = 'admin'
    UNION ALL
    SELECT format('SELECT ON admin.%I', relname), relacl
    FROM pg_class WHERE relnamespace = 'admin'::regnamespace AND relkind IN ('r', 'p', 'v', 'm', 'f')
    UNION ALL
    SELECT format('EXECUTE ON FUNCTION admin.%I(%s)', proname, oidvectortypes(proargtypes)), proacl
    FROM pg_proc WHERE pronamespace = 'admin'::regnamespace AND prokind <> 'p'
) rights (privilege, acl);

-- What grant_to has given. If the role lacks one of these now, it was revoked on purpose.
CREATE TABLE rights_given (
    role      text,
    privilege text,
    PRIMARY KEY (role, privilege)
);
INSERT INTO rights_given
SELECT role, privilege FROM admin_rights, (SELECT DISTINCT unnest(holders) FROM admin_rights) admins (role);

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION admin.grant_to(role text) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    entry record;
BEGIN
    IF NOT pg_has_role((SELECT nspowner FROM pg_namespace WHERE nspname = 'admin'), 'USAGE') THEN
        RAISE insufficient_privilege USING MESSAGE = 'only the owner of the database can make admins';
    END IF;
    IF NOT EXISTS (SELECT FROM admin_rights WHERE grant_to.role = ANY (holders)) THEN
        -- It starts afresh, and may be a new role with an old one's name.
        DELETE FROM rights_given g WHERE g.role = grant_to.role;
    ELSIF NOT EXISTS (SELECT FROM rights_given g WHERE g.role = grant_to.role) THEN
        -- It has been renamed, or was given its rights by hand: what it lacks may have been kept from it.
        INSERT INTO rights_given SELECT grant_to.role, privilege FROM admin_rights;
    END IF;
    FOR entry IN SELECT privilege, grant_to.role = ANY (holders) AS held FROM admin_rights ORDER BY privilege LOOP
        INSERT INTO rights_given VALUES (grant_to.role, entry.privilege) ON CONFLICT DO NOTHING;
        IF FOUND THEN
            EXECUTE format('GRANT %s TO %I', entry.privilege, role);
        ELSIF NOT entry.held THEN
            RAISE NOTICE 'left revoked; to give it back: GRANT % TO %', entry.privilege, quote_ident(role);
        END IF;
    END LOOP;
    INSERT INTO audit (action, subject) VALUES ('grant', role);
END $$;
-- +goose StatementEnd
COMMENT ON FUNCTION admin.grant_to IS 'Lets a database role use this schema, but not read hashes or make server keys. '
    'Called again, it adds only what is new. Only the owner can call it.';

-- Any role can set ridgeline.task, so it counts only from one that may write to the table itself.
CREATE FUNCTION is_audited(changed regclass) RETURNS boolean
LANGUAGE sql STABLE
RETURN coalesce(current_setting('ridgeline.task', true), '') NOT IN ('save', 'loadtest')
    OR NOT has_table_privilege(coalesce(nullif(current_setting('role'), 'none'), session_user), changed, 'UPDATE');

CREATE OR REPLACE TRIGGER audit AFTER INSERT OR UPDATE OR DELETE ON accounts FOR EACH ROW
    WHEN (is_audited('accounts')) EXECUTE FUNCTION audit_row();
CREATE OR REPLACE TRIGGER audit AFTER INSERT OR UPDATE OR DELETE ON characters FOR EACH ROW
    WHEN (is_audited('characters')) EXECUTE FUNCTION audit_row();
CREATE OR REPLACE TRIGGER audit AFTER INSERT OR UPDATE OR DELETE ON positions FOR EACH ROW
    WHEN (is_audited('positions')) EXECUTE FUNCTION audit_row();
