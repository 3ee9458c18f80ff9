<?xml version="1.0" encoding="UTF-8"?>
<!-- What the crosshair points at, and what is being done. -->
<layout layer="-47">
  <panel visible="aim.shown" width="100%" height="100%">
    <panel anchor="bottom" width="100%" height="50%">
      <column anchor="top" y="58" gap="2" background="card" padding-x="12" padding-y="7">
        <row visible="aim.title" gap="8">
          <label text="{aim.title}" font="strong" colour="accent" wrap="false"/>
          <label visible="aim.owner" text="{aim.owner}" font="caption" wrap="false"/>
        </row>
        <hints value="aim.uses"/>
      </column>
    </panel>
  </panel>

  <column visible="window.none" y="-52">
    <column visible="task" width="200" gap="4" background="card" padding-x="12" padding-y="7">
      <label text="{task}" font="small" align="centre" wrap="false"/>
      <progress value="task.share" height="6"/>
    </column>
  </column>

  <panel visible="knocked-out" width="100%" height="100%" background="knocked-out">
    <column y="-90" width="340" gap="2" background="card" padding="14">
      <label text="You are knocked out" font="heading" align="centre"/>
      <label text="You come round in {out.seconds}" font="caption" align="centre"/>
    </column>
  </panel>
</layout>
