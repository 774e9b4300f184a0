package results

import (
	"slices"

	"github.com/tracereplay/tracereplay/internal/columnar"
	"github.com/tracereplay/tracereplay/internal/settings"
)

// SwarmKeys are the network settings that Swarm has.
var SwarmKeys = []settings.Key{settings.Delay, settings.Jitter, settings.Loss, settings.Late, settings.LateDelay, settings.Seed}

// The figures of a game of Swarm, in the order of their columns.
var (
	SwarmMeasures = []string{"divergence", "discontinuity", "honey_per_s"}
	SwarmCounts   = []string{"collisions", "packets", "bytes", "rollbacks", "steps"}
)

// A Game is a row of the swarm table.
type Game struct {
	ID          int
	Consistency string
	Bees        int
	Duration    float64
	NetworkID   int
	Repeat      int
	// Measures and Counts follow SwarmMeasures and SwarmCounts.
	Measures [3]float64
	Counts   [5]int
}

// SwarmColumns lays out the swarm table.
func SwarmColumns() []columnar.Field {
	return slices.Concat(texts("sweep_id"), ints("game_id"), texts("consistency"), ints("bees"), floats("duration_s"),
		ints("network_id"), texts("network"), SettingColumns(SwarmKeys), ints("repeat"), floats(SwarmMeasures...), ints(SwarmCounts...))
}

// WriteGame adds a row to the swarm table.
func WriteGame(table *columnar.Writer, sweepID string, g *Game, network *settings.Setting) error {
	table.Text(sweepID).Int(g.ID).Text(g.Consistency).Int(g.Bees).Float(g.Duration).Int(g.NetworkID).Text(network.Label())
	WriteSetting(table, network, SwarmKeys)
	table.Int(g.Repeat)
	for _, v := range g.Measures {
		table.Float(v)
	}
	for i, n := range g.Counts {
		table.IntIf(n, SwarmCounts[i] != "rollbacks" || g.Consistency == "optimistic")
	}
	return table.Err()
}

// ReadGames visits each row of the swarm table, once its network is in the set. The row is used again.
func (s *Set) ReadGames(visit func(*Game)) error {
	return s.Read(SwarmFile, func(r *columnar.Reader) {
		var g Game
		row := &binding{reader: r}
		row.int("game_id", &g.ID).int("bees", &g.Bees).float("duration_s", &g.Duration).int("network_id", &g.NetworkID).int("repeat", &g.Repeat)
		for i, name := range SwarmMeasures {
			row.float(name, &g.Measures[i])
		}
		for i, name := range SwarmCounts {
			row.int(name, &g.Counts[i])
		}
		consistency, label, network := r.Column("consistency"), r.Column("network"), SettingReader(r, SwarmKeys)
		for row.next() {
			if g.Consistency = consistency.Text(); s.Networks[g.NetworkID] == nil {
				s.Networks[g.NetworkID] = network(g.NetworkID, label.Text())
			}
			visit(&g)
		}
	})
}
