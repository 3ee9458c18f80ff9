<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Account: {account.name}" width="420" gap="6" on-submit="change-password" on-close="show-characters">
    <label text="Current password" font="caption"/>
    <edit value="account.password" secret="true" max-length="1024" advance="true"/>
    <label text="New password" font="caption"/>
    <edit value="account.new-password" secret="true" max-length="1024" advance="true" placeholder="At least 8 characters"/>
    <label text="New password again" font="caption"/>
    <edit value="account.password-again" secret="true" max-length="1024"/>
    <label text="{status}" colour="{status.colour}" font="problem" lines="2"/>
    <row>
      <button text="Change password" primary="true" grow="1" on-click="change-password"/>
      <button text="Log out everywhere" grow="1" on-click="log-out-everywhere"/>
    </row>
  </window>
</layout>
