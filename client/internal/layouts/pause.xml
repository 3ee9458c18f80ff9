<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Menu" width="320" modal="true" on-close="resume">
    <label text="{server.world} goes on while this is open." font="caption"/>
    <button text="Resume" primary="true" on-click="resume"/>
    <button text="Friends and party" visible="friends.offered" on-click="show-friends"/>
    <button text="Change look" visible="look.offered" on-click="show-look"/>
    <button text="Settings" on-click="show-settings"/>
    <button text="Controls" on-click="show-controls"/>
    <button text="Leaderboard" on-click="show-leaderboard"/>
    <button text="Switch server" on-click="show-servers"/>
    <button text="Log out" on-click="log-out"/>
    <button text="Quit" visible="can-quit" on-click="quit"/>
  </window>
</layout>
