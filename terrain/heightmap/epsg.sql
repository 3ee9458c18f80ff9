-- Writes epsg.txt from the EPSG registry, of which PROJ and GDAL install a copy:
--   sqlite3 /usr/share/proj/proj.db < epsg.sql > epsg.txt
-- Each line is "unit" or "system", a length in metres, and the codes of the units of that length or
-- of the coordinate systems that measure in it. Those in metres are left out.
WITH lengths AS (
    SELECT code, conv_factor AS metres
    FROM unit_of_measure
    WHERE auth_name = 'EPSG' AND type = 'length' AND conv_factor <> 1
), systems AS (
    SELECT code, coordinate_system_code FROM projected_crs WHERE auth_name = 'EPSG'
    UNION ALL
    SELECT code, coordinate_system_code FROM vertical_crs WHERE auth_name = 'EPSG'
), codes AS (
    SELECT 'unit' AS kind, metres, code FROM lengths WHERE code BETWEEN 9000 AND 9999
    UNION ALL
    SELECT 'system', metres, systems.code
    FROM systems
    JOIN axis USING (coordinate_system_code)
    JOIN lengths ON lengths.code = axis.uom_code
    WHERE axis.auth_name = 'EPSG' AND axis.coordinate_system_order = 1
), lines AS (
    SELECT *, (row_number() OVER (PARTITION BY kind, metres ORDER BY code) - 1) / 16 AS line FROM codes
)
SELECT kind || ' ' || metres || ' ' || group_concat(code, ' ')
FROM lines
GROUP BY kind, metres, line
ORDER BY kind DESC, metres, line;
