package link

import (
	"context"
	"fmt"
	"maps"
	"time"

	"ridgeline/shared/protocol"
)

// Hello waits for the client's Hello, and answers the Pings that may come first.
func (c *Conn) Hello(ctx context.Context) (protocol.Hello, error) {
	for pings := 0; ; pings++ {
		message, err := c.conn.Read(ctx)
		if err != nil {
			return protocol.Hello{}, err
		}
		answerable := protocol.KindOf(message) == protocol.KindPing && pings < protocol.MaxPings
		if !answerable {
			hello, err := protocol.DecodeHello(message)
			c.features = hello.Features & protocol.KnownFeatures()
			return hello, err
		}
		if err := c.Deliver(ctx, []byte{byte(protocol.KindPong)}); err != nil {
			return protocol.Hello{}, err
		}
	}
}

// Features returns the additions to the protocol that both sides understand.
func (c *Conn) Features() protocol.Features { return c.features }

// Deliver waits to send a message.
func (c *Conn) Deliver(ctx context.Context, message []byte) error {
	return c.conn.Write(ctx, message)
}

// AwaitReady waits for Ready and then starts play, after which no method waits. The client may first ask for the world
// and for each asset, once. Those are given as the messages that carry them.
func (c *Conn) AwaitReady(ctx context.Context, world [][]byte, assets map[protocol.AssetHash][][]byte) error {
	unsent := maps.Clone(assets)
	for {
		message, err := c.conn.Read(ctx)
		if err != nil {
			return err
		}
		var chunks [][]byte
		kind := protocol.KindOf(message)
		switch {
		case kind == protocol.KindReady:
			c.conn.Start()
			return nil
		case kind == protocol.KindFetchWorld && world != nil:
			chunks = world
			world = nil
		case kind == protocol.KindFetchAsset && c.features.Has(protocol.FeatureThings):
			chunks, err = takeAsset(unsent, message)
		default:
			err = fmt.Errorf("%w: expected Ready, got kind 0x%02x", protocol.ErrMalformed, kind)
		}
		if err != nil {
			return err
		}
		if err := c.deliverAll(ctx, chunks); err != nil {
			return err
		}
	}
}

// assetPatience is how long a client may take to ask for the next asset, in which it unpacks the last.
const assetPatience = 20 * time.Second

// chunkPatience is how long a client may leave no room for the next part of an asset. One that has gone would keep others waiting.
const chunkPatience = time.Minute

// SendAssets sends each asset that is asked for, once, until the client hangs up, falls silent or stops reading.
func (c *Conn) SendAssets(ctx context.Context, assets map[protocol.AssetHash][][]byte) error {
	unsent := maps.Clone(assets)
	for {
		waiting, cancel := context.WithTimeout(ctx, assetPatience)
		message, err := c.conn.Read(waiting)
		cancel()
		if err != nil {
			return err
		}
		chunks, err := takeAsset(unsent, message)
		if err != nil {
			return err
		}
		for _, chunk := range chunks {
			sending, cancel := context.WithTimeout(ctx, chunkPatience)
			err := c.Deliver(sending, chunk)
			cancel()
			if err != nil {
				return err
			}
		}
	}
}

func (c *Conn) deliverAll(ctx context.Context, messages [][]byte) error {
	for _, message := range messages {
		if err := c.Deliver(ctx, message); err != nil {
			return err
		}
	}
	return nil
}

func takeAsset(unsent map[protocol.AssetHash][][]byte, message []byte) ([][]byte, error) {
	fetch, err := protocol.DecodeFetchAsset(message)
	if err != nil {
		return nil, err
	}
	chunks, ok := unsent[fetch.Hash]
	if !ok {
		return nil, fmt.Errorf("%w: the server has no asset %x, or has sent it already", protocol.ErrMalformed, fetch.Hash)
	}
	delete(unsent, fetch.Hash)
	return chunks, nil
}
