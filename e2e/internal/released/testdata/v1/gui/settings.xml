<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Settings" width="540" height="470" modal="true" resizable="true" min-width="460" min-height="340" on-close="close-settings" on-submit="close-settings">
    <tabs grow="1">
      <tab title="Graphics" gap="14" padding-y="8">
        <row>
          <label text="Quality" width="130"/>
          <choice value="settings.quality" option="low" text="Low" grow="1" tooltip="For computers without a graphics card"/>
          <choice value="settings.quality" option="medium" text="Medium" grow="1"/>
          <choice value="settings.quality" option="high" text="High" grow="1" tooltip="Smooth edges, and trees twice as far"/>
        </row>
        <row tooltip="From the top of the screen to the bottom">
          <label text="Field of view" width="130"/>
          <slider value="settings.field-of-view" min="50" max="90" grow="1"/>
          <label text="{settings.field-of-view}°" width="48" align="right"/>
        </row>
        <check value="settings.fullscreen" text="Full screen"/>
        <check value="statistics.shown" text="Show statistics"/>
      </tab>
      <tab title="Sound" gap="14" padding-y="8">
        <row><label text="Volume" width="130"/><slider value="settings.volume" step="5" grow="1"/><label text="{settings.volume}%" width="48" align="right"/></row>
        <row><label text="Effects" width="130"/><slider value="settings.effects" step="5" grow="1"/><label text="{settings.effects}%" width="48" align="right"/></row>
        <row><label text="Wind and surf" width="130"/><slider value="settings.ambience" step="5" grow="1"/><label text="{settings.ambience}%" width="48" align="right"/></row>
        <row><label text="Music" width="130"/><slider value="settings.music" step="5" grow="1"/><label text="{settings.music}%" width="48" align="right"/></row>
      </tab>
      <tab title="Mouse" gap="14" padding-y="8">
        <row>
          <label text="Sensitivity" width="130"/>
          <slider value="settings.sensitivity" min="0.1" max="5" step="0.05" grow="1"/>
          <label text="{settings.sensitivity}" width="48" align="right"/>
        </row>
        <check value="settings.invert" text="Push forward to look down"/>
      </tab>
      <tab title="Keys">
        <list value="keys" grow="1" row-height="30" on-activate="rebind">
          <field name="action" grow="1"/>
          <field name="key" width="140" align="right"/>
        </list>
        <row>
          <button text="Change key" grow="1" on-click="rebind"/>
          <button text="Reset keys" grow="1" on-click="reset-keys"/>
        </row>
      </tab>
    </tabs>
    <button text="Done" primary="true" on-click="close-settings"/>
  </window>

  <window visible="rebinding" title="{rebinding}" width="360" modal="true" movable="false">
    <label text="Press a key or a mouse button, or Esc to cancel." font="caption"/>
  </window>
</layout>
