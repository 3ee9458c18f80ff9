<?xml version="1.0" encoding="UTF-8"?>
<!-- Who may open a container, besides its owner. -->
<layout layer="-10">
  <window title="Who may open it" width="420" modal="true" on-close="close-allowed">
    <row on-submit="allow">
      <edit value="allowed.new-name" placeholder="Someone who is playing now" max-length="64" grow="1" focus="true"/>
      <button text="Add" width="90" on-click="allow"/>
    </row>
    <list value="allowed" row-height="30" empty="Nobody yet">
      <field name="name" grow="1"/>
    </list>
    <row>
      <button text="Take off the list" grow="1" enabled="allowed.any" on-click="disallow"/>
      <button text="Done" primary="true" grow="1" on-click="close-allowed"/>
    </row>
  </window>
</layout>
