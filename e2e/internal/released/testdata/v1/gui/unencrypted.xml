<?xml version="1.0" encoding="UTF-8"?>
<!-- Shown before a password first goes over plain http to another machine. -->
<layout>
  <window title="This connection is not encrypted" width="460" gap="14" modal="true" on-close="keep-password">
    <label text="Anyone between you and {login.url} could read your password. Go on only if you trust the network, and with a password that you use nowhere else."/>
    <row>
      <button text="Do not send" primary="true" grow="1" on-click="keep-password"/>
      <button text="Send it anyway" grow="1" on-click="send-password"/>
    </row>
  </window>
</layout>
