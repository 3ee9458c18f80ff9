<!-- Reading the village's signpost. -->
<layout>
  <window title="Notice to settlers" width="440" on-close="close">
    <label text="Maren, by the well, has work for anyone. Bram's stall buys what you gather."/>
    <label text="Build where you like, outside the village. What you build stays for 30 days after your last visit."/>
    <label text="The green chest belongs to everyone. Leave what you can spare."/>
    <label text="The well's water heals. Wolves keep away from the village."/>
    <label text="If you are ever trapped, type /stuck in the chat." font="caption"/>
    <button text="Close" primary="true" on-click="close"/>
  </window>
</layout>
