<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="New account" width="400" gap="6" on-submit="register" on-close="show-login">
    <label text="Name" font="caption"/>
    <edit value="account.name" max-length="64" advance="true" placeholder="2 to 24 letters or digits"/>
    <label text="Password" font="caption"/>
    <edit value="account.password" secret="true" max-length="1024" advance="true" placeholder="At least 8 characters"/>
    <label text="Password again" font="caption"/>
    <edit value="account.password-again" secret="true" max-length="1024"/>
    <label text="Invite code" font="caption"/>
    <edit value="account.invite" max-length="64" placeholder="Only if you were given one"/>
    <check value="account.remember" text="Stay logged in" height="36" tooltip="Keeps your session on this computer. Your password is never stored."/>
    <label text="{status}" colour="{status.colour}" font="problem" lines="2"/>
    <row>
      <button text="Register" primary="true" grow="1" on-click="register"/>
      <button text="Back" grow="1" on-click="show-login"/>
    </row>
  </window>
</layout>
