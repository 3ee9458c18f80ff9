package render

import (
	"math"
	"slices"

	"ridgeline/client/internal/geometry"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const (
	// The sun is up between these hours, and the moon, which takes the same path, for the rest.
	sunriseHour, sunsetHour = 5, 19
	// lowestLight is the least height, as a sine, from which shadows are cast. They would otherwise have no end.
	lowestLight = 0.11
	// levelSunshine is the share of the sunshine that level ground gets. It would be glaring at noon and dull at dusk
	// if that followed the sun's height, so the slant that counts as full on changes instead, within these limits.
	levelSunshine, leastGain, mostGain = 0.652, 0.95, 2.2
)

// skyPath is the half circle that the sun and the moon follow. It leans to the south.
var skyPath = newPath(terrain.Vec3{X: -1, Y: 0.78, Z: 1}.Unit(), math.Pi*(world.UsualHour-sunriseHour)/(sunsetHour-sunriseHour))

// path is a half circle in the sky: the ways to where it rises, and to its highest point.
type path struct{ rising, top terrain.Vec3 }

// newPath returns the one that passes through a direction at an angle from where it rises.
func newPath(through terrain.Vec3, angle float64) path {
	sin, cos := math.Sincos(angle)
	level := math.Hypot(float64(through.X), float64(through.Z))
	heading := math.Atan2(float64(through.Z), float64(through.X)) - math.Acos(cos/level)
	rising := terrain.Vec3{X: float32(math.Cos(heading)), Z: float32(math.Sin(heading))}
	return path{rising, through.Sub(rising.Scale(float32(cos))).Scale(float32(1 / sin))}
}

func (p path) at(angle float64) terrain.Vec3 {
	sin, cos := math.Sincos(angle)
	return p.rising.Scale(float32(cos)).Add(p.top.Scale(float32(sin)))
}

// Daylight is the light and the sky of an hour. The zero value stands for that of world.UsualHour.
type Daylight struct {
	palette
	disc  terrain.Vec3 // towards the sun or the moon, whichever is up
	light terrain.Vec3 // the same, but never very low
	sun   terrain.Vec3 // towards the sun, even when it is down
	// climb is how far the disc is from the nearer end of its path: 0 on the horizon, and 1 at the top.
	climb   float32
	setting bool
}

// DaylightAt takes an hour from 0 to 24.
func DaylightAt(hour float64) Daylight {
	const dayHours = sunsetHour - sunriseHour
	sinceSunrise := math.Mod(hour-sunriseHour+24, 24)
	angle := math.Pi * sinceSunrise / dayHours
	sun := skyPath.at(angle)
	if sinceSunrise > dayHours {
		angle = math.Pi * (sinceSunrise - dayHours) / (24 - dayHours)
		sun = skyPath.at(math.Pi + angle)
	}
	lowest := math.Asin(lowestLight / float64(skyPath.top.Y))
	return Daylight{
		palette: paletteAt(sun.Y),
		disc:    skyPath.at(angle),
		light:   skyPath.at(min(max(angle, lowest), math.Pi-lowest)),
		sun:     sun,
		climb:   float32(min(angle, math.Pi-angle) / (math.Pi / 2)),
		setting: angle > math.Pi/2,
	}
}

// gain scales the cosine between a surface and the light.
func (d *Daylight) gain() float32 { return min(max(levelSunshine/d.light.Y, leastGain), mostGain) }

// slant returns how much more sunshine a slope gets than level ground does, within what grass can take without glaring.
func (d *Daylight) slant(riseX, riseZ float32) float32 {
	const least, most = 0.5, 1.5
	normal := terrain.Vec3{X: -riseX, Y: 1, Z: -riseZ}.Unit()
	return min(max(normal.Dot(d.light)/d.light.Y, least), most)
}

// haze is hazeColour in common.kage.
func (d *Daylight) haze(toward terrain.Vec3) geometry.Colour {
	glare := max(0.2+0.8*toward.Dot(d.sun), 0)
	return d.horizon.Lerp(d.glare, glare*glare*glare)
}

// palette is the colours of the light and the sky, for one height of the sun.
type palette struct {
	sunHeight float32 // as a sine

	sunshine, skylight, bounce geometry.Colour // from the sun or the moon, from above, and from below
	zenith, horizon, glare     geometry.Colour // of the sky; the last is the horizon's on the sun's side
	cloud, cloudShade          geometry.Colour

	pallor float32 // the share of their colour that things lose
	mist   float32 // the share of the haze that comes close
	lamps  float32 // how much fires and windows light what is near
	stars  float32
}

func paletteAt(sunHeight float32) palette {
	next := slices.IndexFunc(palettes, func(p palette) bool { return p.sunHeight > sunHeight })
	switch next {
	case 0:
		return palettes[0]
	case -1:
		return palettes[len(palettes)-1]
	}
	low, high := &palettes[next-1], &palettes[next]
	t := (sunHeight - low.sunHeight) / (high.sunHeight - low.sunHeight)
	between := func(a, b float32) float32 { return a + t*(b-a) }
	return palette{
		sunHeight:  sunHeight,
		sunshine:   low.sunshine.Lerp(high.sunshine, t),
		skylight:   low.skylight.Lerp(high.skylight, t),
		bounce:     low.bounce.Lerp(high.bounce, t),
		zenith:     low.zenith.Lerp(high.zenith, t),
		horizon:    low.horizon.Lerp(high.horizon, t),
		glare:      low.glare.Lerp(high.glare, t),
		cloud:      low.cloud.Lerp(high.cloud, t),
		cloudShade: low.cloudShade.Lerp(high.cloudShade, t),
		pallor:     between(low.pallor, high.pallor),
		mist:       between(low.mist, high.mist),
		lamps:      between(low.lamps, high.lamps),
		stars:      between(low.stars, high.stars),
	}
}
