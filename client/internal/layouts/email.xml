<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Email address" width="460" gap="6" on-submit="set-email" on-close="show-account">
    <label text="It is used only if you forget your password. You will be sent a link to confirm it."/>
    <label text="Email address" font="caption"/>
    <edit value="email.address" max-length="254" advance="true" placeholder="you@example.com"/>
    <label text="Your password" font="caption"/>
    <edit value="account.password" secret="true" max-length="1024"/>
    <label text="{status}" colour="{status.colour}" font="problem" lines="2"/>
    <row>
      <button text="Send the link" primary="true" grow="1" on-click="set-email"/>
      <button text="Remove" visible="email.any" grow="1" on-click="remove-email"/>
      <button text="Back" grow="1" on-click="show-account"/>
    </row>
  </window>
</layout>
