<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Choose a character" width="640" height="400" resizable="true" min-width="580" min-height="300" on-submit="choose-character">
    <label text="Logged in as {account.name}" font="caption" wrap="false"/>
    <list value="characters" grow="1">
      <field name="name" title="Name" grow="1"/>
      <field name="level" title="Level" width="44" align="right"/>
      <field name="xp" visible="characters.game" title="Experience in {characters.game}" width="200" align="right"/>
      <field name="tags" visible="!characters.game" title="Tags" width="56" align="right"/>
      <field name="accuracy" visible="!characters.game" title="Accuracy" width="68" align="right"/>
      <field name="wins" visible="!characters.game" title="Wins" width="48" align="right"/>
    </list>
    <row>
      <label text="{status}" colour="{status.colour}" font="problem" grow="1"/>
      <button text="Try again" visible="status.can-retry" width="110" on-click="retry"/>
    </row>
    <row>
      <button text="Play" primary="true" grow="1" on-click="choose-character"/>
      <button text="New" grow="1" on-click="show-new-character"/>
      <button text="Delete" grow="1" on-click="show-delete-character"/>
      <button text="Account" grow="1" on-click="show-account"/>
      <button text="Settings" grow="1" on-click="show-settings"/>
      <button text="Log out" grow="1" on-click="log-out"/>
    </row>
  </window>
</layout>
