<?xml version="1.0" encoding="UTF-8"?>
<layout layer="-40">
  <column anchor="bottom-left" x="14" y="52" width="440" gap="4" on-submit="send-chat" on-cancel="close-chat">
    <log value="chat" font="chat" width="100%" height="200" expanded="chat.open"/>
    <panel height="40">
      <row visible="chat.open" width="100%" background="card" padding="3" gap="2">
        <label text="{chat.channel}" colour="{chat.colour}" font="strong" padding-x="8" wrap="false"/>
        <edit value="chat.text" font="chat" max-length="240" height="34" grow="1" on-change="chat-typed" placeholder="/s say   /t team   /p party   /g global   /help"/>
      </row>
    </panel>
    <panel visible="hud.hotbar" height="56"/>
  </column>
</layout>
