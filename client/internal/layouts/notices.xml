<?xml version="1.0" encoding="UTF-8"?>
<!-- Over the windows of a game with things, and under the menus. -->
<layout layer="-5" keyboard="false">
  <column visible="trade.invitation" anchor="top" y="110" gap="2" background="tooltip" padding-x="14" padding-y="8">
    <label text="{trade.invitation}" font="strong" colour="accent" wrap="false"/>
    <hints value="trade.answers"/>
  </column>
  <column anchor="top" y="56" width="60%" align="centre">
    <label visible="refusal" text="{refusal}" opacity="refusal.opacity" background="banner" padding-x="16" padding-y="6" align="centre"/>
    <label visible="panel.hud-problem" text="{panel.hud-problem}" font="small" background="banner" padding="10"/>
  </column>
  <window visible="panel.problem" title="Something is wrong" width="520" on-close="close-window">
    <label text="{panel.problem}" font="problem"/>
  </window>
</layout>
