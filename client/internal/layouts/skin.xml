<?xml version="1.0" encoding="UTF-8"?>
<!-- How everything looks. A name must be defined before it is used. -->
<skin scale="4">
  <colour name="ink" value="#f2f5f8"/>
  <colour name="dim" value="#a3b1c2"/>
  <colour name="faint" value="#6f7f94"/>
  <colour name="accent" value="#ffb43c"/>
  <colour name="good" value="#6fe09a"/>
  <colour name="alarm" value="#ff8f85"/>
  <colour name="whisper" value="#e2b0ff"/>
  <colour name="global" value="#9fd8ff"/>
  <colour name="party" value="#5fe8e0"/>
  <colour name="shade" value="#101722b4"/>
  <colour name="panel" value="#141c29f2"/>
  <colour name="well" value="#0b1018"/>
  <colour name="raised" value="#2c3a4f"/>

  <font name="logo" size="34" bold="true" colour="ink"/>
  <font name="heading" size="21" bold="true" colour="ink"/>
  <font name="body" size="15" colour="ink"/>
  <font name="strong" size="15" bold="true" colour="ink"/>
  <font name="caption" size="13" colour="dim"/>
  <font name="small" size="13" colour="ink"/>
  <font name="problem" size="14" colour="alarm"/>
  <font name="chat" size="14" colour="ink"/>
  <font name="name" size="12" bold="true" colour="ink"/>
  <font name="map-initial" size="11" bold="true" colour="well"/>
  <font name="button" size="15" bold="true" colour="ink"/>
  <font name="button-primary" size="15" bold="true" colour="well"/>
  <font name="tooltip" size="13" colour="ink"/>
  <font name="tooltip-title" size="15" bold="true" colour="accent"/>
  <font name="tooltip-facts" size="13" colour="good"/>
  <font name="tooltip-hint" size="12" colour="faint"/>
  <font name="slot-count" size="12" bold="true" colour="ink"/>
  <font name="slot-label" size="10" bold="true" colour="dim" shadow="#000000c0"/>
  <font name="floating" size="22" bold="true" colour="ink" shadow="#000000d0"/>
  <font name="over-world" size="15" bold="true" colour="ink" shadow="#000000d0"/>

  <!-- Areas of skin.png, in its pixels. With a border, a tile fills any rectangle. -->
  <tile name="round" x="32" y="32" width="64" height="64" border="24"/>
  <tile name="round-line" x="160" y="32" width="64" height="64" border="24"/>
  <tile name="round-thick" x="288" y="32" width="64" height="64" border="24"/>
  <tile name="wide" x="392" y="8" width="112" height="112" border="48"/>
  <tile name="wide-line" x="520" y="8" width="112" height="112" border="48"/>
  <tile name="shadow" x="640" y="0" width="128" height="128" border="60"/>
  <tile name="disc" x="0" y="128" width="128" height="128"/>
  <tile name="circle" x="128" y="128" width="128" height="128"/>
  <tile name="tick" x="256" y="128" width="128" height="128"/>
  <tile name="cross" x="384" y="128" width="128" height="128"/>
  <tile name="grip" x="512" y="128" width="128" height="128"/>
  <tile name="crosshair" x="640" y="128" width="128" height="128"/>
  <tile name="arrow" x="0" y="256" width="128" height="128"/>
  <tile name="plus" x="128" y="256" width="128" height="128"/>
  <tile name="peaks" x="256" y="256" width="128" height="128"/>
  <tile name="hit" x="384" y="256" width="128" height="128"/>
  <tile name="arc" x="512" y="256" width="128" height="128"/>
  <tile name="crosshair-edge" x="0" y="384" width="128" height="128"/>
  <tile name="diamond" x="640" y="256" width="128" height="128"/>

  <part name="window">
    <layer tile="shadow" colour="#00000090" inset="-10"/>
    <layer tile="wide" colour="panel"/>
    <layer tile="wide-line" colour="#ffffff18"/>
  </part>
  <part name="veil"><layer colour="#06090e80"/></part>
  <part name="close"><layer tile="cross" colour="dim"/></part>
  <part name="grip"><layer tile="grip" colour="faint"/></part>
  <part name="card"><layer tile="round" colour="shade"/></part>
  <part name="pill"><layer tile="wide" colour="shade"/></part>
  <part name="line"><layer tile="round" colour="#101722a0"/></part>
  <part name="banner"><layer tile="round" colour="#3a1214f4"/><layer tile="round-line" colour="alarm"/></part>
  <part name="tooltip"><layer tile="round" colour="#05080cf4"/><layer tile="round-line" colour="raised"/></part>
  <part name="keycap"><layer tile="round" colour="raised"/><layer tile="round-line" colour="#ffffff28"/></part>
  <part name="none"/>

  <part name="button"><layer tile="round" colour="raised"/></part>
  <part name="button-primary"><layer tile="round" colour="accent"/></part>
  <part name="choice-on"><layer tile="round" colour="well"/><layer tile="round-thick" colour="accent"/></part>
  <part name="hover"><layer tile="round" colour="#ffffff1c"/></part>
  <part name="pressed"><layer tile="round" colour="#00000040"/></part>
  <part name="focus"><layer tile="round-thick" colour="ink" inset="-2"/></part>
  <part name="edit"><layer tile="round" colour="well"/><layer tile="round-line" colour="raised"/></part>
  <part name="edit-focused"><layer tile="round" colour="well"/><layer tile="round-line" colour="accent"/></part>
  <part name="selection"><layer colour="#3d6fb4"/></part>
  <part name="caret"><layer colour="accent"/></part>
  <part name="check"><layer tile="round" colour="well"/><layer tile="round-line" colour="faint"/></part>
  <part name="check-on"><layer tile="round" colour="accent"/><layer tile="tick" colour="well" inset="2"/></part>
  <part name="track"><layer tile="round" colour="#ffffff26"/></part>
  <part name="fill"><layer tile="round"/></part>
  <part name="knob"><layer tile="disc" colour="ink"/></part>
  <part name="list"><layer tile="round" colour="well"/><layer tile="round-line" colour="raised"/></part>
  <part name="row-selected"><layer tile="round" colour="raised"/></part>
  <part name="scroll-track"><layer tile="round" colour="#ffffff10" inset="3"/></part>
  <part name="scroll-thumb"><layer tile="round" colour="faint" inset="3"/></part>
  <part name="tab-line"><layer colour="raised"/></part>
  <part name="tab-line-selected"><layer colour="accent"/></part>

  <part name="slot"><layer tile="round" colour="#232e40"/><layer tile="round-line" colour="#ffffff14"/></part>
  <part name="slot-hotbar"><layer tile="round" colour="shade"/><layer tile="round-line" colour="#ffffff30"/></part>
  <part name="slot-selected"><layer tile="round" colour="#ffb43c28"/><layer tile="round-thick" colour="accent"/></part>
  <part name="slot-badge"><layer tile="round" colour="#0b1018c8"/></part>
  <part name="wear-track"><layer colour="#000000c0" inset="-1"/></part>
  <part name="inset"><layer tile="round" colour="#0b101890"/></part>
  <part name="knocked-out"><layer colour="#1a050570"/></part>

  <part name="logo"><layer tile="peaks" colour="accent"/></part>
  <part name="arrow"><layer tile="arrow"/></part>
  <part name="health"><layer tile="plus"/></part>
  <part name="crosshair"><layer tile="crosshair-edge" colour="#000000b0"/><layer tile="crosshair"/></part>
  <part name="hit"><layer tile="hit" colour="#00000090" inset="-1"/><layer tile="hit"/></part>
  <part name="hurt"><layer tile="arc" colour="#ff3b30e6"/></part>
  <part name="pain"><layer colour="#ff20102e"/></part>
  <part name="map-base"><layer tile="diamond" colour="#000000" inset="-2"/><layer tile="diamond"/></part>
  <part name="map-pack"><layer tile="plus" colour="#000000" inset="-1.5"/><layer tile="plus"/></part>
  <part name="map-back"><layer tile="disc" colour="shade" inset="-4"/></part>
  <part name="map-rim"><layer tile="circle" colour="#1b2534" inset="-1"/></part>
  <part name="map-self"><layer tile="arrow" colour="well" inset="-2"/><layer tile="arrow" colour="ink"/></part>
  <part name="map-other"><layer tile="disc" colour="#000000" inset="-1.5"/><layer tile="disc"/></part>
  <part name="map-home"><layer tile="diamond" colour="#000000" inset="-1.5"/><layer tile="diamond"/></part>
  <part name="map-north"><layer tile="disc" colour="well"/></part>
</skin>
