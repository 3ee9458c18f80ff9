<?xml version="1.0" encoding="UTF-8"?>
<layout layer="-20" keyboard="false">
  <window title="Trade with {trade.partner}" width="780" padding="18" on-close="close-window">
    <row gap="18">
      <column grow="1" height="100%" gap="5">
        <label text="Bag" font="caption"/>
        <grid value="pack" lines="5"/>
        <label text="Hotbar" font="caption"/>
        <grid value="hotbar"/>
      </column>
      <column grow="1" height="100%" gap="5">
        <row>
          <label text="You give" font="strong" grow="1"/>
          <label visible="trade.accepted" text="Accepted" font="strong" colour="good"/>
        </row>
        <grid value="trade.giving" lines="2"/>
        <row gap="4" height="28" enabled="trade.open">
          <label visible="!trade.chosen" text="Drag items here, or shift-click them." font="caption" colour="faint" grow="1"/>
          <row visible="trade.chosen" gap="4" grow="1">
            <label text="{trade.chosen}" font="small" grow="1" wrap="false"/>
            <button text="−10" font="small" width="42" height="28" on-click="offer-ten-less"/>
            <button text="−1" font="small" width="36" height="28" on-click="offer-less"/>
            <button text="+1" font="small" width="36" height="28" on-click="offer-more"/>
            <button text="+10" font="small" width="42" height="28" on-click="offer-ten-more"/>
          </row>
        </row>
        <row>
          <label text="{trade.partner} gives" font="strong" grow="1" wrap="false"/>
          <label visible="trade.partner-accepted" text="Accepted" font="strong" colour="good"/>
        </row>
        <grid value="trade.getting" lines="2"/>
      </column>
    </row>
    <row>
      <label text="{trade.state}" colour="{trade.colour}" grow="1"/>
      <button visible="!trade.over" text="Accept" primary="true" width="150" enabled="trade.can-accept" on-click="accept-trade"/>
      <button visible="!trade.over" text="Cancel" width="110" enabled="trade.open" on-click="close-window"/>
      <button visible="trade.over" text="Close" width="110" on-click="close-window"/>
    </row>
  </window>
</layout>
