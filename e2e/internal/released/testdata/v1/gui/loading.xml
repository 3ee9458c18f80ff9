<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="{server.world}" width="440" gap="12" movable="false" on-cancel="show-servers">
    <label text="{loading.step}" font="caption" wrap="false"/>
    <progress value="loading.progress"/>
    <row align="right">
      <button text="Cancel" width="120" on-click="show-servers"/>
    </row>
  </window>
</layout>
