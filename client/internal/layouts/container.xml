<?xml version="1.0" encoding="UTF-8"?>
<layout layer="-20" keyboard="false">
  <window title="{window.title}" width="780" padding="18" on-close="close-window">
    <row gap="18">
      <column grow="1" height="100%" gap="5">
        <label text="Bag" font="caption"/>
        <grid value="pack" lines="5"/>
        <label text="Hotbar" font="caption"/>
        <grid value="hotbar"/>
      </column>
      <column grow="1" height="100%" gap="5">
        <label text="{window.title}" font="caption" wrap="false"/>
        <grid value="container" lines="6"/>
        <column visible="container.access" gap="5">
          <label text="Who may open it" font="caption"/>
          <row gap="5">
            <choice value="container.access" option="owner" text="Only me" height="32" grow="1" on-change="set-access"/>
            <choice value="container.access" option="list" text="A list" height="32" grow="1" on-change="set-access"/>
            <choice value="container.access" option="anyone" text="Anyone" height="32" grow="1" on-change="set-access"/>
          </row>
          <button enabled="container.by-list" text="Change the list…" height="32" on-click="show-allowed"/>
        </column>
      </column>
    </row>
    <label text="Drag items across. Shift-click moves a stack, and right-click moves one." font="caption" colour="faint"/>
  </window>
</layout>
