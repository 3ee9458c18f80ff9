<?xml version="1.0" encoding="UTF-8"?>
<!-- Over every screen. -->
<layout layer="90">
  <label visible="statistics.shown" text="{statistics}" font="small" background="card" padding-x="12" padding-y="8" anchor="top-right" x="196" y="100"/>
  <!-- The bottom edge is the one place that no window, score or result reaches. -->
  <column anchor="bottom" y="4" width="94%" align="centre">
    <label visible="notice" text="{notice}" font="small" background="tooltip" padding-x="16" padding-y="5"/>
    <column visible="!notice" align="centre">
      <label visible="hint" text="{hint}" font="small" background="pill" padding-x="16" padding-y="5"/>
    </column>
  </column>
  <label visible="layout-problem" text="{layout-problem}" font="small" background="banner" padding="12" width="94%" anchor="bottom" y="14"/>
</layout>
