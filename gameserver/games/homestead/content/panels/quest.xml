<!-- Talking to the quest giver. -->
<layout>
  <window title="{thing.name}" width="440" anchor="bottom" y="20" on-close="close">
    <label text="{self.speech}"/>
    <column visible="self.reward" gap="4" background="card" padding="12">
      <label text="{self.title}" font="strong" colour="accent"/>
      <row visible="self.goal1">
        <label text="{self.goal1}" grow="1"/>
        <label text="{self.have1} / {self.need1}" font="strong" wrap="false"/>
      </row>
      <row visible="self.goal2">
        <label text="{self.goal2}" grow="1"/>
        <label text="{self.have2} / {self.need2}" font="strong" wrap="false"/>
      </row>
      <row visible="self.goal3">
        <label text="{self.goal3}" grow="1"/>
        <label text="{self.have3} / {self.need3}" font="strong" wrap="false"/>
      </row>
      <row visible="self.goal4">
        <label text="{self.goal4}" grow="1"/>
        <label text="{self.have4} / {self.need4}" font="strong" wrap="false"/>
      </row>
      <label text="Reward: {self.reward}" font="caption" colour="good"/>
    </column>
    <row>
      <button visible="self.offered" text="I'll do it" primary="true" grow="1" on-click="answer:accept"/>
      <button visible="self.ready" text="Finish the quest" primary="true" grow="1" on-click="answer:finish"/>
      <button text="Goodbye" grow="1" on-click="close"/>
    </row>
  </window>
</layout>
