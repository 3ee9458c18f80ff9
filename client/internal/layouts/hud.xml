<?xml version="1.0" encoding="UTF-8"?>
<layout layer="-50">
  <panel width="100%" height="100%" background="pain" opacity="pain"/>

  <column anchor="top-left" x="14" y="14" width="220" gap="4" background="card" padding-x="12" padding-y="9">
    <row>
      <label text="{character.name}" colour="{team.colour}" font="strong" grow="1" wrap="false"/>
      <label visible="hud.level" text="Level {level}" font="caption" wrap="false"/>
    </row>
    <row visible="hud.health" gap="8">
      <image part="health" colour="{health.colour}" width="14" height="14"/>
      <progress value="health.share" colour="{health.colour}" height="12" grow="1"/>
      <label text="{health}" font="strong" width="36" align="right" wrap="false"/>
    </row>
    <progress visible="hud.level" value="level.share" colour="dim" height="3"/>
  </column>

  <panel visible="hud.match" anchor="top" y="14">
    <column visible="team.name" width="300" gap="2" background="card" padding-x="12" padding-y="7">
      <row gap="8">
        <label text="{team.name}" colour="{team.colour}" font="strong" grow="1" wrap="false"/>
        <label text="{team.score} : {rival.score}" font="heading" wrap="false"/>
        <label text="{rival.name}" colour="{rival.colour}" font="strong" grow="1" align="right" wrap="false"/>
      </row>
      <row gap="8">
        <progress value="team.share" colour="{team.colour}" height="4" grow="1"/>
        <progress value="rival.share" colour="{rival.colour}" height="4" grow="1"/>
      </row>
      <label text="{objective}" font="caption" align="centre" wrap="false"/>
    </column>
  </panel>

  <drawing visible="hud.minimap" value="minimap" anchor="top-right" x="20" y="20" width="160" height="160"/>
  <column visible="hud.minimap" anchor="top-right" x="14" y="192" width="172" gap="0" background="card" padding-x="8" padding-y="4">
    <label visible="floor" text="{floor}" font="strong" align="centre"/>
    <label text="{server.name} · {ping} ms" font="small" align="centre" wrap="false"/>
  </column>
  <log visible="hud.feed" value="feed" font="small" anchor="top-right" x="14" y="250" width="320" height="130" align="right" from-top="true" linger="7"/>

  <image part="crosshair" width="28" height="28" visible="aiming"/>
  <drawing value="reticle" width="220" height="220"/>
  <progress value="charge" visible="charging" colour="ink" y="26" width="40" height="4"/>
  <label visible="prompt" text="{prompt}" font="strong" background="pill" padding-x="16" padding-y="5" y="90"/>
  <label visible="shielded" text="Shielded" colour="global" font="small" background="pill" padding-x="14" padding-y="4" anchor="top" y="96"/>

  <column visible="out" y="-90" width="340" gap="2" background="card" padding="14">
    <label text="Tagged by {out.by}" font="heading" align="centre"/>
    <label text="Back at your base in {out.seconds}" font="caption" align="centre"/>
  </column>
</layout>
