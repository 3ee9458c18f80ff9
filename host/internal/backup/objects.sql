-- Returns the statements that drop Ridgeline's objects, and the names of other people's that would go with them.
-- $1 is the schema of its tables, $2 its relations there, $3 its functions there, and $4 whether admin is its schema.
WITH RECURSIVE named (classid, objid, statement) AS (
    SELECT 'pg_class'::regclass::oid, c.oid, format('DROP %s IF EXISTS %I.%I CASCADE;',
        CASE relkind WHEN 'v' THEN 'VIEW' WHEN 'S' THEN 'SEQUENCE' ELSE 'TABLE' END, nspname, relname)
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = $1 AND relname = ANY ($2)
    UNION ALL
    SELECT 'pg_proc'::regclass, p.oid, format('DROP FUNCTION IF EXISTS %s CASCADE;', p.oid::regprocedure)
    FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace WHERE nspname = $1 AND proname = ANY ($3)
    UNION ALL
    SELECT 'pg_namespace'::regclass, oid, 'DROP SCHEMA admin CASCADE;' FROM pg_namespace WHERE nspname = 'admin' AND $4
), ours (classid, objid) AS (
    SELECT classid, objid FROM named
    UNION
    -- Their parts, such as indexes and triggers, and the tables, views and functions in admin.
    SELECT d.classid, d.objid FROM pg_depend d JOIN ours o ON (d.refclassid, d.refobjid) = (o.classid, o.objid)
    WHERE deptype IN ('a', 'i') OR (d.refclassid = 'pg_namespace'::regclass AND d.classid IN ('pg_class'::regclass, 'pg_proc'::regclass))
)
SELECT
    ARRAY(SELECT statement FROM named),
    ARRAY(
        SELECT DISTINCT replace(pg_describe_object(d.classid, d.objid, 0), 'rule _RETURN on ', '')
        FROM pg_depend d JOIN ours o ON (d.refclassid, d.refobjid) = (o.classid, o.objid)
        WHERE (d.classid, d.objid) NOT IN (SELECT classid, objid FROM ours) ORDER BY 1
    )
