<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Delete your account?" width="460" gap="6" on-submit="delete-account" on-close="show-account">
    <label text="This deletes {account.name} and all its characters, with all that they own. It also takes your names and addresses out of the server's records. It cannot be undone."/>
    <label text="Your password" font="caption"/>
    <edit value="account.password" secret="true" max-length="1024"/>
    <label text="{status}" colour="{status.colour}" font="problem" lines="2"/>
    <row>
      <button text="Delete for good" primary="true" grow="1" on-click="delete-account"/>
      <button text="Keep it" grow="1" on-click="show-account"/>
    </row>
  </window>
</layout>
