<?xml version="1.0" encoding="UTF-8"?>
<!-- Shown while its key is held, and as the results of a round. -->
<layout layer="-45">
  <column visible="scoreboard.shown" width="760" gap="8" y="20" background="window" padding="20">
    <label visible="result" text="{result}" colour="{result.colour}" font="logo" align="centre"/>
    <row gap="16">
      <column grow="1" gap="4">
        <row padding-x="22">
          <label text="{team.name}" colour="{team.colour}" font="heading" grow="1" wrap="false"/>
          <label text="{team.score}" font="heading"/>
        </row>
        <list value="team.board" selectable="false" lines="10" row-height="24">
          <field name="name" title="Player" grow="1"/>
          <field name="level" title="Level" width="38" align="right"/>
          <field name="score" title="Score" width="42" align="right"/>
          <field name="outs" title="Outs" width="38" align="right"/>
        </list>
      </column>
      <column visible="rival.name" grow="1" gap="4">
        <row padding-x="22">
          <label text="{rival.name}" colour="{rival.colour}" font="heading" grow="1" wrap="false"/>
          <label text="{rival.score}" font="heading"/>
        </row>
        <list value="rival.board" selectable="false" lines="10" row-height="24">
          <field name="name" title="Player" grow="1"/>
          <field name="level" title="Level" width="38" align="right"/>
          <field name="score" title="Score" width="42" align="right"/>
          <field name="outs" title="Outs" width="38" align="right"/>
        </list>
      </column>
    </row>
    <label visible="result" text="The next round starts in {result.seconds}" font="caption" align="centre"/>
  </column>
</layout>
