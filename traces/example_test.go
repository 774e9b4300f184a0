package traces_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/tracereplay/tracereplay/traces"
)

func ExampleLoad() {
	recording := `Player;Time (ms);PosX;PosY
ann;0;0;0
ann;500;1,5;2
ann;750;;
ann;1000;3;4
`
	study, err := traces.Load(context.Background(), traces.Options{Stdin: strings.NewReader(recording)}, "-")
	if err != nil {
		log.Fatal(err)
	}
	for _, trace := range study.Traces {
		fmt.Println(trace.Participant, "went", trace.Length(), "units in", trace.Duration(), "s")
	}
	fmt.Println(study.Notes[0])
	// Output:
	// ann went 5 units in 1 s
	// 1 row with no position: dropped (first: -, line 4)
}
