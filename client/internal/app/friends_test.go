package app

import (
	"testing"

	"ridgeline/internal/testenv"
)

func TestTheWindowMakesFriendsAndJoinsThem(t *testing.T) {
	testenv.Long(t)
	r := startRealm(t, 2)
	ann := r.open()
	bob := r.open()
	ann.arrive("Ann")
	bob.arrive("Bob")
	bob.do("show-servers")
	bob.servers.table.Selected = 1
	bob.do("join")

	ann.do("show-friends")
	ann.friends.newName = " bob "
	ann.do("ask-friend")
	ann.until("the window answers", func() bool { return ann.friends.answer == "You have asked Bob to be your friend." })
	bob.until("the request is chosen", func() bool { return bob.friends.waiting })
	bob.do("accept-contact")
	bob.until("she can be joined", func() bool { return bob.friends.elsewhere })
	bob.do("join-contact")
	bob.until("he is on her server", func() bool { return bob.play != nil && bob.play.session.ServerID() == ann.servers.chosen.ID })
	bob.until("he has his list there", func() bool { return bob.friends.online && !bob.friends.elsewhere })
	bob.say("/join ANN")
	bob.reads("already")
	bob.say("/frend Ann")
	bob.reads("There is no command /frend")
}
