<?xml version="1.0" encoding="UTF-8"?>
<!-- Where "Forgot password?" leads. -->
<layout>
  <window title="Forgot your password?" width="440" gap="6" on-submit="send-reset-link" on-close="show-login">
    <label text="{recovery.note}" lines="3"/>
    <label visible="recovery.can-send" text="Account name or email address" font="caption"/>
    <edit visible="recovery.can-send" value="recovery.name" max-length="254"/>
    <label text="{status}" colour="{status.colour}" font="problem" lines="2"/>
    <row>
      <button visible="recovery.can-send" text="Send a link" primary="true" grow="1" on-click="send-reset-link"/>
      <button visible="status.can-retry" text="Try again" grow="1" on-click="retry"/>
      <button text="Back" grow="1" on-click="show-login"/>
    </row>
  </window>
</layout>
