<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="New character" width="400" gap="6" on-submit="create-character" on-close="cancel-new-character">
    <label text="Other players will see this name." font="caption"/>
    <edit value="character.new-name" max-length="64" placeholder="2 to 24 letters or digits"/>
    <label text="{status}" colour="{status.colour}" font="problem" lines="2"/>
    <row>
      <button text="Create" primary="true" grow="1" on-click="create-character"/>
      <button text="Account" grow="1" on-click="show-account"/>
      <button text="Back" grow="1" on-click="cancel-new-character"/>
    </row>
  </window>
</layout>
