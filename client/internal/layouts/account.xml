<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Account: {account.name}" width="460" gap="6" on-submit="change-password" on-close="show-characters">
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
    <column gap="4" padding-y="10">
      <label text="Email address" font="caption"/>
      <row>
        <label text="{email.state}" font="small" lines="3" grow="1"/>
        <button text="Change" enabled="email.can-change" width="100" on-click="show-email"/>
      </row>
    </column>
    <row>
      <button text="Download my data" grow="1" on-click="download-data"/>
      <button text="Delete account" grow="1" on-click="show-delete-account"/>
    </row>
  </window>
</layout>
