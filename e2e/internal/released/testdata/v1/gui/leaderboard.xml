<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Leaderboard" width="740" height="490" modal="true" resizable="true" min-width="680" min-height="300" on-close="close-leaderboard" on-submit="close-leaderboard">
    <list value="leaders" grow="1" row-height="30" empty="{leaders.empty}">
      <field name="rank" width="30" align="right"/>
      <field name="name" title="Character" grow="1"/>
      <field name="level" title="Level" width="44" align="right"/>
      <field name="xp" title="Experience" width="84" align="right"/>
      <field name="tags" title="Tags" width="56" align="right"/>
      <field name="outs" title="Outs" width="56" align="right"/>
      <field name="accuracy" title="Accuracy" width="68" align="right"/>
      <field name="wins" title="Wins" width="48" align="right"/>
    </list>
    <button text="Close" primary="true" on-click="close-leaderboard"/>
  </window>
</layout>
