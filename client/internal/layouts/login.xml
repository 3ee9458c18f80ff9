<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window width="400" gap="6" movable="false" on-submit="log-in" on-cancel="show-login">
    <row gap="12" align="centre">
      <image part="logo" width="48" height="48"/>
      <label text="Ridgeline" font="logo"/>
    </row>
    <row height="26" gap="10" align="centre">
      <label visible="login.unencrypted" text="Not encrypted" font="caption" colour="alarm" wrap="false"/>
      <label text="{login.url}" font="caption" wrap="false" tooltip="The login server"/>
    </row>
    <label text="Name" font="caption"/>
    <edit value="account.name" max-length="64" advance="true"/>
    <label text="Password" font="caption"/>
    <edit value="account.password" secret="true" max-length="1024" focus="account.name"/>
    <row align="centre">
      <check value="account.remember" text="Stay logged in" height="36" grow="1" tooltip="Keeps your session on this computer. Your password is never stored."/>
      <button text="Forgot password?" font="small" width="150" height="28" on-click="show-recovery"/>
    </row>
    <label text="{status}" colour="{status.colour}" font="problem" lines="2"/>
    <row>
      <button text="Log in" primary="true" grow="1" on-click="log-in"/>
      <button text="New account" grow="1" on-click="show-register"/>
    </row>
    <column visible="nearby.any" gap="2">
      <label text="Login servers on this network" font="caption" height="24"/>
      <list value="nearby" font="small" lines="3" row-height="24" on-change="choose-nearby" on-activate="choose-nearby">
        <field name="name" grow="1"/>
        <field name="address" width="184" align="right"/>
      </list>
    </column>
  </window>
</layout>
