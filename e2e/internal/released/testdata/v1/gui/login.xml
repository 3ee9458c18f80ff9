<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window width="400" gap="6" movable="false" on-submit="log-in" on-cancel="show-login">
    <row gap="12" align="centre">
      <image part="logo" width="48" height="48"/>
      <label text="Ridgeline" font="logo"/>
    </row>
    <label text="{login.url}" font="caption" align="centre" wrap="false" height="26" tooltip="The login server"/>
    <label visible="login.unencrypted" text="Not encrypted" font="problem" align="centre"/>
    <label text="Name" font="caption"/>
    <edit value="account.name" max-length="64" advance="true"/>
    <label text="Password" font="caption"/>
    <edit value="account.password" secret="true" max-length="1024" focus="account.name"/>
    <check value="account.remember" text="Stay logged in" height="36" tooltip="Keeps your session on this computer. Your password is never stored."/>
    <label text="{status}" colour="{status.colour}" font="problem" lines="2"/>
    <row>
      <button text="Log in" primary="true" grow="1" on-click="log-in"/>
      <button text="New account" grow="1" on-click="show-register"/>
    </row>
  </window>
</layout>
