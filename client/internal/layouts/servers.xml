<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Choose a server" width="720" height="450" resizable="true" min-width="560" min-height="300" on-submit="join" on-cancel="show-characters">
    <label text="Playing as {character.name}" font="caption" wrap="false"/>
    <label visible="servers.message" text="{servers.message}" colour="accent"/>
    <list value="servers" grow="1" empty="{servers.empty}">
      <field name="name" title="Server" grow="4"/>
      <field name="game" title="Game" grow="4"/>
      <field name="world" title="World" grow="5"/>
      <field name="players" title="Players" width="100" align="right"/>
      <field name="ping" title="Ping" width="66" align="right"/>
    </list>
    <row>
      <label text="{status}" colour="{status.colour}" font="problem" grow="1"/>
      <button text="Try again" visible="status.can-retry" width="110" on-click="retry"/>
    </row>
    <row>
      <button text="Join" primary="true" grow="1" enabled="servers.any" on-click="join"/>
      <button text="Leaderboard" grow="1" on-click="show-leaderboard"/>
      <button text="Settings" grow="1" on-click="show-settings"/>
      <button text="Back" grow="1" on-click="show-characters"/>
    </row>
  </window>
</layout>
