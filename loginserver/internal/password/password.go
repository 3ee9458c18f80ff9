// Package password stores passwords as argon2id hashes, and also checks the bcrypt ones that
// are set from SQL.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/bcrypt"
	"golang.org/x/text/unicode/norm"
)

const (
	minLength = 8 // characters
	maxBytes  = 1024
	costsForm = "m=%d,t=%d,p=%d"
	keyBytes  = 32

	// bcrypt ignores whatever comes after this many bytes.
	maxBcryptBytes = 72
	// A stored hash that would cost more than these is taken for a damaged one.
	maxBcryptCost = 14
	maxMemoryKiB  = 64 << 10
	maxPasses     = 10

	// maxHashing is the most hashes that run at once, which bounds the memory.
	maxHashing = 4
	// perTurn is how many may wait for each of those: about a second's work.
	perTurn = 32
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

// Hasher runs a few hashes at a time. It is safe for concurrent use.
type Hasher struct{ queue, turns chan struct{} }

// NewHasher returns a Hasher that suits the machine.
func NewHasher() *Hasher {
	n := min(runtime.GOMAXPROCS(0), maxHashing)
	return &Hasher{queue: make(chan struct{}, n*perTurn), turns: make(chan struct{}, n)}
}

// Admit queues a request that is going to hash, unless the queue is full.
func (h *Hasher) Admit() (leave func(), ok bool) {
	select {
	case h.queue <- struct{}{}:
		return func() { <-h.queue }, true
	default:
		return nil, false
	}
}

func (h *Hasher) inTurn(ctx context.Context, work func()) error {
	select {
	case h.turns <- struct{}{}:
		defer func() { <-h.turns }()
		work()
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// typed returns a password's bytes. Keyboards differ in whether é is one code point or two.
func typed(password string) []byte { return []byte(norm.NFC.String(password)) }

func (c costs) derive(password string, salt []byte) []byte {
	return argon2.IDKey(typed(password), salt, c.passes, c.memoryKiB, c.lanes, keyBytes)
}

// Hash returns a salted hash in PHC form.
func (h *Hasher) Hash(ctx context.Context, password string) (hash string, err error) {
	salt := make([]byte, 16)
	rand.Read(salt)
	err = h.inTurn(ctx, func() {
		hash = fmt.Sprintf("$argon2id$v=%d$"+costsForm+"$%s$%s", argon2.Version, current.memoryKiB, current.passes, current.lanes,
			base64.RawStdEncoding.EncodeToString(salt), base64.RawStdEncoding.EncodeToString(current.derive(password, salt)))
	})
	return hash, err
}

// Verify reports whether the password made the hash. With an empty or unreadable hash it does
// as much work and says no.
func (h *Hasher) Verify(ctx context.Context, password, hash string) (right bool, err error) {
	err = h.inTurn(ctx, func() {
		if cost, err := bcrypt.Cost([]byte(hash)); err == nil && cost <= maxBcryptCost {
			right = bcrypt.CompareHashAndPassword([]byte(hash), typed(password)) == nil && len(typed(password)) <= maxBcryptBytes
			return
		}
		c, salt, want, readable := parse(hash)
		if !readable {
			c = current
		}
		right = subtle.ConstantTimeCompare(c.derive(password, salt), want) == 1 && readable
	})
	return right, err
}

// Outdated reports whether a hash should be made anew.
func Outdated(hash string) bool {
	c, _, _, readable := parse(hash)
	return !readable || c != current
}

func parse(hash string) (c costs, salt, key []byte, ok bool) {
	fields := strings.Split(hash, "$")
	if len(fields) != 6 || fields[1] != "argon2id" {
		return c, nil, nil, false
	}
	_, costsErr := fmt.Sscanf(fields[3], costsForm, &c.memoryKiB, &c.passes, &c.lanes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(fields[4])
	key, keyErr := base64.RawStdEncoding.DecodeString(fields[5])
	affordable := c.passes > 0 && c.passes <= maxPasses && c.lanes > 0 && c.memoryKiB <= maxMemoryKiB
	return c, salt, key, errors.Join(costsErr, saltErr, keyErr) == nil && affordable
}
