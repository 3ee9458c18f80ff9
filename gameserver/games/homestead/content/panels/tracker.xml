<!-- On the HUD: what to do next, and which way to go. -->
<layout>
  <column anchor="top-left" x="14" y="100" width="250" gap="6" background="card" padding-x="12" padding-y="9">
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
    <column gap="0">
      <label visible="self.way" text="{self.way}" font="small" colour="accent"/>
      <label visible="self.way_back" text="{self.way_back}" font="small"/>
      <label visible="self.way_home" text="{self.way_home}" font="small"/>
    </column>
  </column>
</layout>
