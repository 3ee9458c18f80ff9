package loginserver_test

import (
	"net/http"
	"testing"
	"unicode"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

func TestAnyNameMayStartWithADigitOrASignUnlessItRunsRightToLeft(t *testing.T) {
	f := start(t)
	owner, _ := f.quickPlayer("Owner")
	for _, name := range []string{"7émile", "_józef", "émile_", "7李", "שלום", "علي7"} {
		_, err := owner.CreateCharacter(t.Context(), name)
		testenv.Must(t, err)
	}
	for _, name := range []string{"abcשלום", "7שלום"} {
		_, err := owner.CreateCharacter(t.Context(), name)
		f.refused(err, http.StatusBadRequest, loginapi.CodeBadName, "right to left")
	}
}

func TestCaseIsFoldedInEveryScript(t *testing.T) {
	f := start(t)
	these := []string{"Əli", "IŞIK", "İpek", "Straße", "STRAẞE"}
	those := []string{"əli", "ışık", "ipek", "STRASSE", "strasse"}
	for r := range unicode.MaxRune {
		if other := unicode.SimpleFold(r); other != r {
			these = append(these, string(r))
			those = append(those, string(other))
		}
	}
	var apart string
	testenv.Must(t, f.db.QueryRow(t.Context(), `
		SELECT coalesce(string_agg(a || b, ' '), '') FROM unnest($1::text[], $2::text[]) pairs (a, b) WHERE name_key(a) <> name_key(b)`,
		these, those).Scan(&apart))
	if apart != "" {
		t.Errorf("these do not clash: %s", apart)
	}
	f.expect("SELECT count(DISTINCT name_key(n)) FROM unnest('{Əli, Eli, Éli, Ali}'::text[]) n", "4")
}

func TestANameBelongsToOneAccount(t *testing.T) {
	f := start(t)
	alice, _ := f.quickPlayer("Alice")
	f.exec("INSERT INTO accounts (name) VALUES ('Bob')")
	_, err := alice.CreateCharacter(t.Context(), "BOB")
	f.refused(err, http.StatusConflict, loginapi.CodeNameTaken, "is taken")
	f.fails("UPDATE characters SET name = 'bob'", "is taken")
	_, err = alice.CreateCharacter(t.Context(), "Hero")
	testenv.Must(t, err)
	f.refused(f.public.Register(t.Context(), "hero", goodPassword), http.StatusConflict, loginapi.CodeNameTaken, "is taken")
	f.exec("UPDATE accounts SET name = 'Hero' WHERE name = 'Alice'")
}
