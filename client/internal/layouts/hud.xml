<?xml version="1.0" encoding="UTF-8"?>
<layout layer="-50">
  <column anchor="top-left" x="14" y="14" width="240" gap="4" background="card" padding-x="12" padding-y="9">
    <label text="{character.name}" font="strong" wrap="false"/>
    <row gap="8">
      <image part="health" colour="{health.colour}" width="14" height="14"/>
      <progress value="health.share" colour="{health.colour}" height="12" grow="1"/>
      <label text="{health}" font="strong" width="30" align="right" wrap="false"/>
    </row>
  </column>

  <drawing value="minimap" anchor="top-right" x="20" y="20" width="160" height="160"/>
  <column anchor="top-right" x="14" y="192" width="172" gap="0" background="card" padding-x="8" padding-y="4">
    <label text="{server.name} · {ping} ms" font="small" align="centre" wrap="false"/>
  </column>

  <image part="crosshair" width="24" height="24" visible="aiming"/>
</layout>
