<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Reconnecting…" width="440" gap="12" modal="true" movable="false" on-cancel="show-servers">
    <label text="{reconnecting.cause}"/>
    <label text="Trying for {reconnecting.seconds} s so far." font="caption"/>
    <button text="Choose another server" on-click="show-servers"/>
  </window>
</layout>
