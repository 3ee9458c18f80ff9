<!-- On the HUD: what to do next, and which way to go. -->
<layout>
  <column anchor="top-left" x="14" y="100" width="240" gap="6" background="card" padding-x="12" padding-y="9">
    <label text="{self.title}" font="strong" colour="accent"/>
    <column visible="self.taken" gap="6">
      <column visible="self.goal1" gap="2">
        <row gap="8">
          <label text="{self.goal1}" font="small" colour="ink" grow="1"/>
          <label text="{self.have1} / {self.need1}" font="small" wrap="false"/>
        </row>
        <progress value="self.have1" max="self.need1" colour="good" height="4"/>
      </column>
      <column visible="self.goal2" gap="2">
        <row gap="8">
          <label text="{self.goal2}" font="small" colour="ink" grow="1"/>
          <label text="{self.have2} / {self.need2}" font="small" wrap="false"/>
        </row>
        <progress value="self.have2" max="self.need2" colour="good" height="4"/>
      </column>
      <column visible="self.goal3" gap="2">
        <row gap="8">
          <label text="{self.goal3}" font="small" colour="ink" grow="1"/>
          <label text="{self.have3} / {self.need3}" font="small" wrap="false"/>
        </row>
        <progress value="self.have3" max="self.need3" colour="good" height="4"/>
      </column>
      <column visible="self.goal4" gap="2">
        <row gap="8">
          <label text="{self.goal4}" font="small" colour="ink" grow="1"/>
          <label text="{self.have4} / {self.need4}" font="small" wrap="false"/>
        </row>
        <progress value="self.have4" max="self.need4" colour="good" height="4"/>
      </column>
    </column>
    <label visible="self.hint" text="{self.hint}" font="caption" colour="ink"/>
    <column gap="1">
      <row visible="self.way" gap="7">
        <arrow to-x="self.way_x" to-z="self.way_z" width="14" height="14" colour="accent"/>
        <label text="{self.way}" font="small" colour="accent" grow="1"/>
        <distance to-x="self.way_x" to-z="self.way_z" width="52" height="16" colour="accent"/>
      </row>
      <row visible="self.way_back" gap="7">
        <arrow to-x="self.back_x" to-z="self.back_z" width="14" height="14" colour="ink"/>
        <label text="{self.way_back}" font="small" colour="ink" grow="1"/>
        <distance to-x="self.back_x" to-z="self.back_z" width="52" height="16" colour="ink"/>
      </row>
      <row visible="self.way_home" gap="7">
        <arrow to-x="self.home_x" to-z="self.home_z" width="14" height="14" colour="good"/>
        <label text="{self.way_home}" font="small" colour="good" grow="1"/>
        <distance to-x="self.home_x" to-z="self.home_z" width="52" height="16" colour="good"/>
      </row>
    </column>
  </column>
</layout>
