package protocol

// Codes that a game server gives. The login server's reasons for refusing a
// ticket are passed on under their own codes.
const (
	CodeVersion       = "protocol_version"
	CodeOldClient     = "old_client"
	CodeMalformed     = "malformed"
	CodeOversized     = "oversized"
	CodeTimeout       = "timeout"
	CodeFull          = "server_full"
	CodeBusy          = "busy"
	CodeUnavailable   = "login_unavailable"
	CodeResumeExpired = "resume_expired"
	CodeReplaced      = "replaced"
	CodeShutdown      = "shutdown"
	CodeKicked        = "kicked"
	CodeBanned        = "banned"
	CodeRenamed       = "renamed"
	CodeSignedOut     = "signed_out"
	CodeFlood         = "flood"
	CodeLeft          = "left"
)

// Goodbye is the server's last message on a connection. It is also an error.
type Goodbye struct {
	Retry   bool // connecting again may work
	Code    string
	Message string // for the player to read
}

func (g Goodbye) Error() string { return g.Message }

// Append appends the encoded message.
func (g Goodbye) Append(dst []byte) []byte {
	dst = append(dst, byte(KindGoodbye), byte(bit(g.Retry)))
	return appendTexts(dst, g.Code, g.Message)
}

// DecodeGoodbye decodes a Goodbye.
func DecodeGoodbye(message []byte) (g Goodbye, err error) {
	if err := expect(message, KindGoodbye, "Goodbye", 2); err != nil {
		return g, err
	}
	g.Retry = message[1]&1 != 0
	err = readTexts(message[2:], &g.Code, &g.Message)
	return g, err
}
