<?xml version="1.0" encoding="UTF-8"?>
<!-- Shown on a player's first join, and from the menu. -->
<layout>
  <window title="Controls" width="580" gap="14" modal="true" on-close="close-controls">
    <label visible="team.name" text="You play for {team.name}. {objective}." colour="{team.colour}" font="strong"/>
    <row gap="24">
      <column grow="1" height="100%" gap="8">
        <row><label text="{key.forward} {key.left} {key.back} {key.right}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Move"/></row>
        <row><label text="Mouse" font="strong" background="keycap" width="104" padding-y="4" align="centre"/><label text="Look"/></row>
        <row visible="game.blaster"><label text="{key.fire}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Fire"/></row>
        <row visible="game.things"><label text="{key.fire}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Strike, eat, place"/></row>
        <row><label text="{key.jump}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Jump"/></row>
        <row><label text="{key.crouch}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Crouch"/></row>
        <row visible="game.bag"><label text="{key.bag}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Bag and crafting"/></row>
        <row visible="hud.hotbar"><label text="1 2 3, wheel" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Choose an item"/></row>
      </column>
      <column grow="1" height="100%" gap="8">
        <row visible="!game.things"><label text="{key.use}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Doors, elevators"/></row>
        <row visible="game.things"><label text="{key.use} / {key.other_use}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Use, other use"/></row>
        <row visible="game.things"><label text="{key.turn}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Turn what you place"/></row>
        <row visible="game.things"><label text="{key.remove}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Remove (hold)"/></row>
        <row visible="hud.match"><label text="{key.scores}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Scoreboard"/></row>
        <row visible="team.name"><label text="{key.chat} / {key.team_chat}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Chat, team chat"/></row>
        <row visible="!team.name"><label text="{key.chat}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Chat"/></row>
        <row><label text="{key.friends}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Friends and party"/></row>
        <row><label text="{key.view}" font="strong" background="keycap" width="104" padding-y="4" align="centre" wrap="false"/><label text="Change view"/></row>
        <row><label text="Esc" font="strong" background="keycap" width="104" padding-y="4" align="centre"/><label text="Menu"/></row>
      </column>
    </row>
    <label visible="can-screenshot" text="Change the keys under Settings. F5: graphics. F6: mute. F12: screenshot." font="caption"/>
    <label visible="!can-screenshot" text="Change the keys under Settings. F5: graphics. F6: mute." font="caption"/>
    <button text="Got it" primary="true" on-click="close-controls"/>
  </window>
</layout>
