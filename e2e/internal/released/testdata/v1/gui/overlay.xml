<?xml version="1.0" encoding="UTF-8"?>
<!-- Over every screen. -->
<layout layer="90">
  <label visible="statistics.shown" text="{statistics}" font="small" background="card" padding-x="12" padding-y="8" anchor="top-left" x="14" y="100"/>
  <column visible="notice" anchor="top" y="134" width="70%" align="centre">
    <label text="{notice}" background="pill" padding-x="16" padding-y="6"/>
  </column>
  <label visible="hint" text="{hint}" font="small" background="pill" padding-x="16" padding-y="5" anchor="bottom" y="14"/>
  <label visible="layout-problem" text="{layout-problem}" font="small" background="banner" padding="12" width="94%" anchor="bottom" y="14"/>
</layout>
