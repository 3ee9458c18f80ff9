<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="{leaders.title}" width="740" height="490" modal="true" resizable="true" min-width="680" min-height="300" on-close="close-leaderboard" on-submit="close-leaderboard">
    <list value="leaders" grow="1" row-height="30" empty="{leaders.empty}">
      <field name="rank" width="30" align="right"/>
      <field name="name" title="Character" grow="1"/>
      <field name="level" title="Level" width="44" align="right"/>
      <field name="xp" title="Experience" width="84" align="right"/>
      <field name="column-1" visible="leaders.column-1" title="{leaders.column-1}" width="64" align="right"/>
      <field name="column-2" visible="leaders.column-2" title="{leaders.column-2}" width="64" align="right"/>
      <field name="column-3" visible="leaders.column-3" title="{leaders.column-3}" width="64" align="right"/>
      <field name="column-4" visible="leaders.column-4" title="{leaders.column-4}" width="64" align="right"/>
      <field name="column-5" visible="leaders.column-5" title="{leaders.column-5}" width="64" align="right"/>
      <field name="column-6" visible="leaders.column-6" title="{leaders.column-6}" width="64" align="right"/>
    </list>
    <row visible="leaders.problem">
      <label text="{leaders.problem}" font="problem" grow="1"/>
      <button text="Try again" width="110" on-click="show-leaderboard"/>
    </row>
    <button text="Close" primary="true" on-click="close-leaderboard"/>
  </window>
</layout>
