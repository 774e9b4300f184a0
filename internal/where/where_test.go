package where

import "testing"

func TestConditions(t *testing.T) {
	for _, c := range []struct {
		clause, text string
		want         bool
	}{
		{"a=hsm,dr1", "dr1", true}, {"a=hsm", "hsm-shift", false}, {"a != 1,2", "2", false}, {"a=1", "01", true}, {"a=1.1", "1.10", false},
		{"a=left, slow", "left, slow", true}, {"a>=9", "10", true}, {"a<9", "practice", false}, {"a=dr1 combined t=2", "dr1 combined t=2", true},
	} {
		if all, err := Parse([]string{c.clause}); err != nil || len(all) != 1 || all[0].HoldsText(c.text) != c.want {
			t.Errorf("%+v: %v, %v", c, all, err)
		}
	}
	if all, _ := Parse([]string{"t=0.50,2,b<3"}); len(all) != 2 || !all[0].HoldsNumber(0.5) || all[1].HoldsNumber(3) {
		t.Errorf("got %v", all)
	}
	for _, clause := range []string{"", "hsm", "=1", "a<b", "a>1,2"} {
		if _, err := Parse([]string{clause}); err == nil {
			t.Errorf("%q was accepted", clause)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a=1,2,b<=3")
	f.Fuzz(func(t *testing.T, clause string) {
		all, _ := Parse([]string{clause})
		for _, c := range all {
			if c.HoldsNumber(1); c.Column == "" {
				t.Fatalf("%q has a condition on no column", clause)
			}
		}
	})
}
