package stack

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
)

func keyFile(dataDir string) string { return filepath.Join(dataDir, "server-key") }

// StoredKey returns the key that a data folder's game servers last used, or "".
func StoredKey(dataDir string) string {
	stored, _ := os.ReadFile(keyFile(dataDir))
	return strings.TrimSpace(string(stored))
}

// serverKey returns the data folder's key for game servers, making one if the
// database does not know it. It stays the same from run to run, so that game
// servers started apart survive a restart of the stack.
func serverKey(ctx context.Context, dataDir string, pool *pgxpool.Pool) (string, error) {
	var key string
	err := pool.QueryRow(ctx, `
		SELECT coalesce(
			(SELECT $1::text FROM server_keys WHERE key_hash = secret_hash($1) AND revoked_at IS NULL),
			admin.create_server_key('local-' || left(gen_random_uuid()::text, 8)))`, StoredKey(dataDir)).Scan(&key)
	if err != nil {
		return "", err
	}
	return key, os.WriteFile(keyFile(dataDir), []byte(key+"\n"), 0o600)
}
