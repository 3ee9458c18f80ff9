<?xml version="1.0" encoding="UTF-8"?>
<layout layer="-20" keyboard="false">
  <window title="{window.title}" width="780" height="480" padding="18" on-close="close-window">
    <row gap="18" grow="1">
      <column width="340" height="100%" gap="5">
        <label text="Bag" font="caption"/>
        <grid value="pack" lines="5"/>
        <label text="Hotbar" font="caption"/>
        <grid value="hotbar"/>
        <label text="Shift-click to sell a stack, or right-click to sell one." font="caption" colour="faint"/>
        <panel grow="1"/>
        <row background="inset" padding-x="12" padding-y="4">
          <icon kind="{shop.currency}" width="30" height="30"/>
          <label text="{shop.currency-title}" font="caption" grow="1" wrap="false"/>
          <label text="{shop.purse}" font="heading" colour="accent" wrap="false"/>
        </row>
      </column>
      <column grow="1" height="100%" gap="8">
        <list value="goods" grow="1" on-change="choose-good">
          <field name="item" title="Item" grow="1"/>
          <field name="costs" title="Buy" width="44" align="right"/>
          <field name="pays" title="Sell" width="44" align="right"/>
          <field name="have" title="Yours" width="48" align="right"/>
        </list>
        <row gap="6">
          <button text="Buy" primary="true" grow="1" enabled="shop.can-buy" on-click="buy"/>
          <button text="Buy 5" grow="1" enabled="shop.can-buy-five" on-click="buy-five"/>
          <button text="Sell" primary="true" grow="1" enabled="shop.can-sell" on-click="sell"/>
          <button text="Sell all" grow="1" enabled="shop.can-sell" on-click="sell-all"/>
        </row>
      </column>
    </row>
  </window>
</layout>
