package session

import (
	"context"

	"ridgeline/shared/protocol"
)

// ArtSource is where the models and sounds that a catalogue names come from. Unlike a Session, it can be used on any goroutine.
type ArtSource struct {
	config     Config
	url, token string
}

// ArtSource returns the source that the session has now. Take another for each try, since it changes with the connection.
func (s *Session) ArtSource() ArtSource {
	return ArtSource{config: s.config, url: s.link.url, token: s.link.welcome.ResumeToken}
}

// Fetch calls got with each of some assets in turn, until one fails. Each has been checked against its hash. Those that the
// session's WorldCache lacks come over a connection of their own, so play does not wait for them.
func (a ArtSource) Fetch(ctx context.Context, wanted []protocol.Asset, got func(protocol.Asset, []byte)) error {
	var l *link
	defer func() {
		if l != nil {
			l.drop()
		}
	}()
	for _, asset := range wanted {
		file, err := a.config.Worlds.packed(artShelf, asset.Hash, func() (_ []byte, err error) {
			if l == nil {
				l, err = a.connect(ctx)
			}
			if err != nil {
				return nil, err
			}
			return l.fetch(ctx, protocol.FetchAsset{Hash: asset.Hash}.Append(nil), protocol.KindAssetChunk, int(asset.Bytes), nil)
		})
		if err != nil {
			return err
		}
		got(asset, file)
	}
	return nil
}

func (a ArtSource) connect(ctx context.Context) (*link, error) {
	l, err := dial(ctx, a.config, a.url)
	if err != nil {
		return nil, err
	}
	hello := protocol.Hello{ForArt: true, Credential: a.token, Features: protocol.KnownFeatures()}
	return l, l.write(ctx, hello.Append(nil))
}
