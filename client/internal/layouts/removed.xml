<?xml version="1.0" encoding="UTF-8"?>
<!-- Kicked, banned or otherwise put out of the game. -->
<layout>
  <window title="{removed.title}" width="460" gap="14" on-close="acknowledge">
    <scroll height="84" padding="0">
      <label text="{removed.reason}"/>
    </scroll>
    <row>
      <button text="OK" primary="true" grow="1" on-click="acknowledge"/>
      <button text="Join again" visible="removed.can-rejoin" grow="1" on-click="rejoin"/>
    </row>
  </window>
</layout>
