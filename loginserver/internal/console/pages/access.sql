SELECT json_build_object(
    'open', registration_open,
    'address', host(@address),
    'chatKept', in_words(chat_kept),
    'visitsKept', in_words(visits_kept),
    'staff', (SELECT json_agg(s) FROM (SELECT name, role FROM admin.accounts WHERE role IS NOT NULL ORDER BY role, name LIMIT 200) s),
    'invites', (SELECT json_agg(i) FROM (SELECT * FROM admin.invites WHERE usable ORDER BY created_at DESC LIMIT 200) i),
    'bans', (
        SELECT json_agg(b) FROM (SELECT abbrev(address::inet) AS address, reason, until FROM admin.address_bans ORDER BY until DESC LIMIT 200) b),
    'names', (SELECT json_agg(n) FROM (SELECT name, taken_from AS account FROM admin.reserved_names ORDER BY created_at DESC LIMIT 200) n))
FROM admin.settings
