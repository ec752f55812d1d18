<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ruins-decor" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="ruins-decor.png" width="256" height="80"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="180"/>
   <frame tileid="1" duration="180"/>
   <frame tileid="2" duration="180"/>
   <frame tileid="3" duration="180"/>
  </animation>
 </tile>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="180"/>
   <frame tileid="8" duration="180"/>
   <frame tileid="9" duration="180"/>
   <frame tileid="10" duration="180"/>
  </animation>
 </tile>
 <tile id="11">
  <animation>
   <frame tileid="11" duration="180"/>
   <frame tileid="12" duration="180"/>
   <frame tileid="13" duration="180"/>
   <frame tileid="14" duration="180"/>
  </animation>
 </tile>
 <tile id="35">
  <animation>
   <frame tileid="35" duration="180"/>
   <frame tileid="36" duration="180"/>
   <frame tileid="37" duration="180"/>
   <frame tileid="38" duration="180"/>
  </animation>
 </tile>
 <tile id="55">
  <animation>
   <frame tileid="55" duration="180"/>
   <frame tileid="56" duration="180"/>
   <frame tileid="57" duration="180"/>
   <frame tileid="58" duration="180"/>
  </animation>
 </tile>
 <tile id="63">
  <animation>
   <frame tileid="63" duration="180"/>
   <frame tileid="64" duration="180"/>
   <frame tileid="65" duration="180"/>
   <frame tileid="66" duration="180"/>
  </animation>
 </tile>
</tileset>
