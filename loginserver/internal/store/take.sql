-- Uses $3 of the window $4 of the allowance of kind $1 and name $2. Returns 0, or the seconds until that can be done.
-- What an address had used when it was erased is kept under another key, and still counts.
WITH wanted AS (
    SELECT key, greatest(now(), (
        SELECT full_at FROM throttles t WHERE t.key = hidden_throttle(k.key) AND NOT is_future(taken_at)
    )) AS hidden_full_at
    FROM (SELECT $1::text || ' ' || name_key($2)) k (key)
), taken AS (
    INSERT INTO throttles AS t SELECT key, hidden_full_at + $3::interval FROM wanted WHERE hidden_full_at + $3 <= now() + $4::interval
    ON CONFLICT (key) DO UPDATE
    SET full_at = CASE WHEN is_future(t.taken_at) THEN now() ELSE greatest(t.full_at, now()) END + $3, taken_at = now()
    WHERE t.full_at + $3 <= now() + $4 OR is_future(t.taken_at)
    RETURNING true
)
SELECT CASE WHEN EXISTS (SELECT FROM taken) THEN 0 ELSE
    greatest(1, extract(epoch FROM greatest(hidden_full_at, (SELECT full_at FROM throttles t WHERE t.key = w.key)) + $3 - $4 - now()))
END::float8
FROM wanted w
