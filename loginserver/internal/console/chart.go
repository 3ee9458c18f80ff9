package console

// The chart of players by day, in the units of its SVG.
const (
	chartDays   = 30
	dayWidth    = 30
	chartHeight = 160
)

type day struct {
	Day             string
	Players, Visits int64
}

// bar is a day in the chart.
type bar struct {
	day
	X, Y, Height int64
	Label        string
}

// Bars lays the days out, with today at the right.
func (p *overviewPage) Bars() (bars []bar) {
	most := int64(1)
	for _, d := range p.Days {
		most = max(most, d.Players)
	}
	for i, d := range p.Days {
		age := len(p.Days) - 1 - i
		b := bar{day: d, X: int64(chartDays-1-age) * dayWidth, Height: d.Players * chartHeight / most}
		b.Y = chartHeight - b.Height
		if age%5 == 0 {
			b.Label = d.Day[len("2006-"):]
		}
		bars = append(bars, b)
	}
	return bars
}
