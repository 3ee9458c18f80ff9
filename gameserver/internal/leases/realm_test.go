package leases

import (
	"context"

	"ridgeline/shared/loginapi"
)

// scriptedRealm is the part of a scriptedLogin that only a server of a realm uses.
type scriptedRealm struct {
	news  loginapi.TileNews
	asked []loginapi.TileRequest
}

func (s *scriptedLogin) Join(context.Context, loginapi.Registration) (loginapi.Joined, error) {
	return loginapi.Joined{Run: loginapi.Run{ServerID: 1, Number: 1}, Membership: loginapi.Membership{RunID: 7}}, s.answer()
}

func (s *scriptedLogin) Tiles(_ context.Context, r loginapi.TileRequest) (loginapi.TileNews, error) {
	s.asked = append(s.asked, r)
	return s.news, s.answer()
}
