<?xml version="1.0" encoding="UTF-8"?>
<!-- The bag, with crafting beside it. It is also the window of a station, such as a workbench. -->
<layout layer="-20" keyboard="false">
  <window title="{character.name}" width="780" height="530" padding="18" on-close="close-window">
    <row gap="18" grow="1">
      <column width="396" height="100%" gap="5">
        <row>
          <grid visible="equipment.any" value="equipment"/>
          <label text="{armour}" font="caption" colour="good" grow="1" wrap="false"/>
          <button text="I am stuck" font="small" height="28" tooltip="Go back to the start, after a short wait" on-click="unstuck"/>
        </row>
        <grid value="pack" lines="4"/>
        <panel height="2"/>
        <grid value="hotbar"/>
        <panel height="2"/>
        <panel grow="1" background="inset" padding="10" clip="true">
          <label visible="!item.title" text="Click an item to use it. Drag it to move it, or out of the window to drop it." font="caption" align="centre"/>
          <column visible="item.title" width="100%" height="100%" gap="4">
            <scroll grow="1">
              <row>
                <icon kind="{item.kind}" width="44" height="44"/>
                <column grow="1" gap="0">
                  <label text="{item.title}" font="strong" wrap="false"/>
                  <label visible="item.about" text="{item.about}" font="caption"/>
                  <label visible="item.facts" text="{item.facts}" font="caption" colour="good"/>
                </column>
              </row>
            </scroll>
            <row gap="5">
              <button visible="item.use-1" text="{item.use-1}" primary="true" height="30" grow="1" on-click="use-item-1"/>
              <button visible="item.use-2" text="{item.use-2}" height="30" grow="1" on-click="use-item-2"/>
              <button visible="item.use-3" text="{item.use-3}" height="30" grow="1" on-click="use-item-3"/>
              <panel visible="!item.use-1" grow="1"/>
              <button visible="item.can-split" text="Split" width="64" height="30" on-click="split-item"/>
              <button text="Drop" width="64" height="30" on-click="drop-item"/>
            </row>
          </column>
        </panel>
      </column>

      <column visible="recipes.any" grow="1" height="100%" gap="6">
        <label text="{recipes.heading}" font="strong" wrap="false"/>
        <list value="recipes" grow="1" row-height="34" on-change="choose-recipe" on-activate="craft">
          <field name="item" grow="1"/>
          <field name="state" width="84" align="right"/>
        </list>
        <row>
          <label text="{recipe.title}" font="strong" colour="accent" grow="1" wrap="false"/>
          <label text="{recipe.note}" colour="{recipe.colour}" font="caption" wrap="false"/>
        </row>
        <list value="recipe.takes" selectable="false" font="small" lines="4" row-height="25">
          <field name="item" grow="1"/>
          <field name="count" width="84" align="right"/>
        </list>
        <row visible="!task" gap="6">
          <button text="Make" primary="true" grow="2" enabled="recipe.can-make" on-click="craft"/>
          <button text="Make {recipe.most}" grow="1" enabled="recipe.can-make-more" on-click="craft-most"/>
        </row>
        <row visible="task" gap="10">
          <column grow="2" gap="4">
            <label text="{task}" font="small" wrap="false"/>
            <progress value="task.share"/>
          </column>
          <button text="Stop" grow="1" on-click="cancel-task"/>
        </row>
      </column>
    </row>
  </window>
</layout>
