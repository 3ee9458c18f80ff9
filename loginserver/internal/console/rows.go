package console

// What the pages' queries return. Their columns are named as these fields are.

type overviewPage struct {
	frame
	Online, Servers, Reports int64
	Greeting                 []string
	Days                     []day
}

type onlinePage struct {
	frame
	Server  string
	Servers []server
	Players []struct{ Account, Character, Server string }
	Next    int64 // 0 on the last page
}

type server struct {
	Name, Game, World, Realm string
	Live, Busy               bool
	Players, Capacity        int64
	Heard                    moment
}

type searchPage struct {
	frame
	Asked string
	Found []struct {
		Account, Character, Role string
		Banned, Muted            bool
		Created                  moment
	}
}

// standing is how an account stands with the staff.
type standing struct {
	Name, Role              string
	Created                 moment
	Banned, Muted           bool
	BannedUntil, MutedUntil moment
	BanReason, MuteReason   string
	Below                   bool // its role is lower than the visitor's
}

type sanction struct {
	At, Until           moment
	Kind, Reason, Actor string
}

type accountPage struct {
	frame
	Account    standing
	Characters []struct {
		Name, Server string
		Created      moment
	}
	Sanctions []sanction
	Reports   []report
	Visits    []struct {
		Started moment
		Lasted  string // "" while it lasts
		Address string
	}
	Others []struct {
		Account, Address string
		Last             moment
		Banned           bool
	}
	Items []struct {
		Holder, Game, Kind, Place string
		Count                     int64
	}
}

type report struct {
	ID                                                      int64
	At, Closed                                              moment
	Reporter, Account, Character, Reason, Server, Note, Who string
}

type reportsPage struct {
	frame
	Closed  bool
	Reports []report
	Next    int64
}

type reportPage struct {
	frame
	Report report
	Lines  []struct {
		At                      moment
		Channel, From, To, Text string
		Reported                bool // the reported account said it
	}
	Account   standing
	Sanctions []sanction
}

type serversPage struct {
	frame
	Servers     []server
	MOTD        string
	Maintenance string
}

type accessPage struct {
	frame
	Open                 bool
	Address              string // to offer for a ban
	ChatKept, VisitsKept string
	Staff                []struct{ Name, Role string }
	Invites              []struct {
		Code, Note string
		Uses, Used int64
		Until      moment
	}
	Bans []struct {
		Address, Reason string
		Until           moment
	}
	Names []struct{ Name, Account string }
}

type auditPage struct {
	frame
	Name    string
	Entries []struct {
		At                                           moment
		Actor, Role, Place, Action, Subject, Account string
		Changes                                      []struct {
			Field         string
			Before, After moment
		}
	}
	Next int64
}
