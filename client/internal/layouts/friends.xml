<?xml version="1.0" encoding="UTF-8"?>
<!-- Friends, the party, requests and those who are ignored. The row of buttons is for whoever is chosen in the list. -->
<layout>
  <window title="Friends and party" width="640" modal="true" on-close="close-friends">
    <row on-submit="ask-friend">
      <edit value="friends.new-name" placeholder="A character's name" max-length="32" grow="1" focus="true"/>
      <button text="Add friend" width="112" enabled="friends.new-name" on-click="ask-friend"/>
      <button text="Invite" width="84" enabled="friends.new-name" tooltip="Invite to your party" on-click="invite-named"/>
      <button text="Ignore" width="84" enabled="friends.new-name" on-click="ignore-named"/>
    </row>
    <list value="contacts" lines="7" row-height="30" empty="Nobody yet. Type a name above." on-activate="join-contact">
      <field name="name" title="Name" grow="4"/>
      <field name="tie" title="" grow="5"/>
      <field name="where" title="Where" grow="4"/>
    </list>
    <row height="40">
      <button text="Accept" primary="true" grow="1" visible="contact.waiting" on-click="accept-contact"/>
      <button text="Decline" grow="1" visible="contact.waiting" on-click="decline-contact"/>
      <button text="Join" primary="true" grow="1" visible="contact.online" enabled="contact.elsewhere" on-click="join-contact"/>
      <button text="Whisper" grow="1" visible="contact.online" on-click="whisper-contact"/>
      <button text="Invite to party" grow="1" visible="contact.can-invite" on-click="invite-contact"/>
      <button text="{contact.removal}" grow="1" visible="contact.removal" on-click="remove-contact"/>
    </row>
    <check value="party.on-map" text="Show me on my party's maps" visible="party.any" on-change="set-on-map"/>
    <label text="{friends.answer}" colour="accent" font="small" lines="2"/>
  </window>
</layout>
