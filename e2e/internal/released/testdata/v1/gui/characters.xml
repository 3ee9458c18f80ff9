<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Choose a character" width="560" height="400" resizable="true" min-width="500" min-height="300" on-submit="choose-character">
    <label text="Logged in as {account.name}" font="caption" wrap="false"/>
    <list value="characters" grow="1">
      <field name="name" title="Name" grow="1"/>
      <field name="level" title="Level" width="44" align="right"/>
      <field name="tags" title="Tags" width="56" align="right"/>
      <field name="accuracy" title="Accuracy" width="68" align="right"/>
      <field name="wins" title="Wins" width="48" align="right"/>
    </list>
    <label text="{status}" colour="{status.colour}" font="problem"/>
    <row>
      <button text="Play" primary="true" grow="1" on-click="choose-character"/>
      <button text="New" grow="1" on-click="show-new-character"/>
      <button text="Account" grow="1" on-click="show-account"/>
      <button text="Settings" grow="1" on-click="show-settings"/>
      <button text="Log out" grow="1" on-click="log-out"/>
    </row>
  </window>
</layout>
