<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Delete this character?" width="460" gap="6" on-submit="delete-character" on-close="show-characters">
    <label text="This deletes {character.to-delete}, with its experience, its items and all that it has built, in every game. It cannot be undone."/>
    <label text="Your password" font="caption"/>
    <edit value="account.password" secret="true" max-length="1024"/>
    <label text="{status}" colour="{status.colour}" font="problem" lines="2"/>
    <row>
      <button text="Delete for good" primary="true" grow="1" on-click="delete-character"/>
      <button text="Keep it" grow="1" on-click="show-characters"/>
    </row>
  </window>
</layout>
