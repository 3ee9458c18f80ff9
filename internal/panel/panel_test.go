package panel

import (
	"strings"
	"testing"
)

var names = Names{Numbers: []string{"self.step", "bag.wood"}, Texts: []string{"thing.name"}, Actions: []string{"answer"}}

func TestAGoodPanelPasses(t *testing.T) {
	const good = "\ufeff<layout>\r\n" + `<Window title="{ Thing.Name } {{" on-close="close">
		<progress width="50 %" anchor="Top" value="bag.wood" max="self.step" visible="!self.step"/>
		<icon kind="wood" width="20" height="20" background="Card"/>
		<label font="small" colour="#FF8000"/><label colour="team-2"/><label colour="{thing.name}"/>
		<button text="Yes" on-click="answer:Yes, please"/></Window></layout>`
	if err := Check("a.xml", []byte(good), names); err != nil {
		t.Error(err)
	}
	if action, text := Click(" Answer:Yes: now"); action != "answer" || text != "Yes: now" {
		t.Errorf("got %q and %q", action, text)
	}
}

func TestMistakesAreNamedByLine(t *testing.T) {
	for body, want := range map[string]string{
		`<label text="{self.stp}"/>`:         `unknown value "self.stp"; the nearest valid one is "self.step"`,
		`<label text="{account.password}"/>`: `unknown value "account.password"`,
		`<label text="{self.step"/>`:         "never closed",
		`<label txt="a"/>`:                   `the nearest valid one is "text"`,
		`<label><label/></label>`:            "holds no other elements",
		`<progress value="thing.name"/>`:     `unknown number "thing.name"`,
		`<button on-click="anser:x"/>`:       `the nearest valid one is "answer"`,
		`<button on-click="log-out"/>`:       `unknown action "log-out"`,
		`<edit value="thing.name"/>`:         `unknown element of a panel "edit"`,
		`<row><window/></row>`:               "directly within",
		`<label font="hedding"/>`:            `unknown font "hedding"; the nearest valid one is "heading"`,
		`<label colour="acent"/>`:            `the nearest valid one is "accent"`,
		`<label colour="#12345"/>`:           "or write #rrggbb",
		`<row background="cart"/>`:           `unknown part "cart"`,
		`<tab title="a"/>`:                   "<tabs> holds",
		`<row width="440px"/>`:               `width must be a number with no unit`,
		`<row gap="1,5"/>`:                   `gap must be a number`,
		`<row anchor="topleft"/>`:            `the nearest valid one is "top-left"`,
		`<label wrap="no"/>`:                 `wrap: unknown value "no"`,
		`<label text="salt & pepper"/>`:      "write &amp; for an &",
		`<label text="1 < 2"/>`:              "write &lt; for a <",
		`<icon kind="wood"/>`:                `needs the attribute "width"`,
	} {
		err := Check("a.xml", []byte("<layout>\n"+body+"</layout>"), names)
		if err == nil || !strings.HasPrefix(err.Error(), "a.xml:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v; want %s", body, err, want)
		}
	}
}
