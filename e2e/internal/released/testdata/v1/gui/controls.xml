<?xml version="1.0" encoding="UTF-8"?>
<!-- Shown on a player's first join, and from the menu. -->
<layout>
  <window title="Controls" width="580" gap="14" modal="true" on-close="close-controls">
    <label visible="team.name" text="You play for {team.name}. {objective}." colour="{team.colour}" font="strong"/>
    <row gap="24">
      <column grow="1" gap="8">
        <row><label text="{key.forward} {key.left} {key.back} {key.right}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Move"/></row>
        <row><label text="Mouse" font="strong" background="keycap" width="104" padding-y="4" align="centre"/><label text="Look"/></row>
        <row><label text="{key.fire}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Fire"/></row>
        <row><label text="{key.jump}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Jump"/></row>
        <row><label text="{key.crouch}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Crouch"/></row>
      </column>
      <column grow="1" gap="8">
        <row><label text="{key.use}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Doors, elevators"/></row>
        <row><label text="{key.scores}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Scoreboard"/></row>
        <row><label text="{key.chat} / {key.team_chat}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Chat, team chat"/></row>
        <row><label text="{key.view}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Change view"/></row>
        <row><label text="Esc" font="strong" background="keycap" width="104" padding-y="4" align="centre"/><label text="Menu"/></row>
      </column>
    </row>
    <label text="Change the keys under Settings. F5: graphics. F6: mute. F12: screenshot." font="caption"/>
    <button text="Got it" primary="true" on-click="close-controls"/>
  </window>
</layout>
