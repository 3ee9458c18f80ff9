// Package password stores passwords as argon2id hashes.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

const (
	minLength = 8 // characters
	maxBytes  = 1024
	costsForm = "m=%d,t=%d,p=%d"
	keyBytes  = 32
)

type costs struct {
	memoryKiB, passes uint32
	lanes             uint8
}

// current is OWASP's recommended minimum: about 30 ms and 19 MiB a hash.
var current = costs{memoryKiB: 19 << 10, passes: 2, lanes: 1}

// Check says what is wrong with a new password, if anything.
func Check(password string) error {
	if utf8.RuneCountInString(password) < minLength {
		return fmt.Errorf("a password must have at least %d characters", minLength)
	}
	if len(password) > maxBytes {
		return fmt.Errorf("a password may have at most %d bytes", maxBytes)
	}
	return nil
}

// Hasher runs a few hashes at a time, which bounds their memory.
type Hasher struct{ turns chan struct{} }

// NewHasher returns a Hasher that is safe for concurrent use.
func NewHasher() *Hasher {
	return &Hasher{turns: make(chan struct{}, min(runtime.GOMAXPROCS(0), 8))}
}

// Hash returns a salted hash in PHC form.
func (h *Hasher) Hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, 16)
	rand.Read(salt)
	key, err := h.derive(ctx, password, salt, current)
	return fmt.Sprintf("$argon2id$v=%d$"+costsForm+"$%s$%s", argon2.Version, current.memoryKiB, current.passes, current.lanes,
		base64.RawStdEncoding.EncodeToString(salt), base64.RawStdEncoding.EncodeToString(key)), err
}

// Verify reports whether the password made the hash. With an empty or unreadable
// hash it takes as long and says no, so timing does not show which names exist.
func (h *Hasher) Verify(ctx context.Context, password, hash string) (bool, error) {
	c, salt, want, readable := parse(hash)
	if !readable {
		c = current
	}
	got, err := h.derive(ctx, password, salt, c)
	return err == nil && readable && subtle.ConstantTimeCompare(got, want) == 1, err
}

func (h *Hasher) derive(ctx context.Context, password string, salt []byte, c costs) ([]byte, error) {
	select {
	case h.turns <- struct{}{}:
		defer func() { <-h.turns }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Keyboards differ in whether é is one code point or two.
	return argon2.IDKey([]byte(norm.NFC.String(password)), salt, c.passes, c.memoryKiB, c.lanes, keyBytes), nil
}

func parse(hash string) (c costs, salt, key []byte, ok bool) {
	fields := strings.Split(hash, "$")
	if len(fields) != 6 || fields[1] != "argon2id" {
		return c, nil, nil, false
	}
	_, costsErr := fmt.Sscanf(fields[3], costsForm, &c.memoryKiB, &c.passes, &c.lanes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(fields[4])
	key, keyErr := base64.RawStdEncoding.DecodeString(fields[5])
	return c, salt, key, costsErr == nil && saltErr == nil && keyErr == nil && c.passes > 0 && c.lanes > 0
}
