<?xml version="1.0" encoding="UTF-8"?>
<!-- Kicked, banned or otherwise put out of the game. -->
<layout>
  <window title="{removed.title}" width="460" gap="14" on-close="acknowledge">
    <scroll height="84" padding="0">
      <label text="{removed.reason}"/>
    </scroll>
    <button text="OK" primary="true" on-click="acknowledge"/>
  </window>
</layout>
