<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <window title="Your look" anchor="right" x="24" on-close="close-look" on-submit="keep-look">
    <row visible="look.several" gap="6">
      <label text="Look" width="76"/>
      <button text="‹" width="36" on-click="previous-look"/>
      <label text="{look.title}" width="150" align="centre" wrap="false"/>
      <button text="›" width="36" on-click="next-look"/>
    </row>
    <row visible="look.part-1" gap="6">
      <label text="{look.part-1}" width="76" wrap="false"/>
      <button text="‹" width="36" on-click="previous-colour-1"/>
      <drawing value="look.colours-1" width="150" height="34"/>
      <button text="›" width="36" on-click="next-colour-1"/>
    </row>
    <row visible="look.part-2" gap="6">
      <label text="{look.part-2}" width="76" wrap="false"/>
      <button text="‹" width="36" on-click="previous-colour-2"/>
      <drawing value="look.colours-2" width="150" height="34"/>
      <button text="›" width="36" on-click="next-colour-2"/>
    </row>
    <row visible="look.part-3" gap="6">
      <label text="{look.part-3}" width="76" wrap="false"/>
      <button text="‹" width="36" on-click="previous-colour-3"/>
      <drawing value="look.colours-3" width="150" height="34"/>
      <button text="›" width="36" on-click="next-colour-3"/>
    </row>
    <row visible="look.part-4" gap="6">
      <label text="{look.part-4}" width="76" wrap="false"/>
      <button text="‹" width="36" on-click="previous-colour-4"/>
      <drawing value="look.colours-4" width="150" height="34"/>
      <button text="›" width="36" on-click="next-colour-4"/>
    </row>
    <row gap="6">
      <label text="Turn" width="76"/>
      <slider value="look.turn" min="-180" max="180" step="5" grow="1"/>
    </row>
    <row>
      <button text="Keep" primary="true" grow="1" on-click="keep-look"/>
      <button text="Cancel" grow="1" on-click="close-look"/>
    </row>
  </window>
</layout>
