<?xml version="1.0" encoding="UTF-8"?>
<!-- Asks before "Log out everywhere". -->
<layout>
  <window title="Log out everywhere?" width="460" gap="14" modal="true" on-close="stay-logged-in">
    <label text="This logs {account.name} out on every computer and in every browser, this one too, and ends any game in progress."/>
    <row>
      <button text="Stay logged in" primary="true" grow="1" on-click="stay-logged-in"/>
      <button text="Log out everywhere" grow="1" on-click="confirm-log-out-everywhere"/>
    </row>
  </window>
</layout>
