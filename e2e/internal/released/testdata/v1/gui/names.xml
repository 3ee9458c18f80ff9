<?xml version="1.0" encoding="UTF-8"?>
<!-- The labels over characters' heads. -->
<layout layer="-90">
  <drawing value="names" width="100%" height="100%"/>
</layout>
