<?xml version="1.0" encoding="UTF-8"?>
<layout layer="-48">
  <column visible="window.none" anchor="bottom" y="36">
    <column visible="hud.hotbar" gap="4" align="centre">
      <label text="{held}" font="over-world" wrap="false"/>
      <grid value="hotbar" size="50" slot-background="slot-hotbar"/>
    </column>
  </column>
  <log value="gains" font="strong" anchor="bottom-right" x="14" y="120" width="240" height="140" align="right" linger="4"/>
</layout>
