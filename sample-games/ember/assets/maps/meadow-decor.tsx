<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="meadow-decor" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="meadow-decor.png" width="256" height="80"/>
 <tile id="1">
  <animation>
   <frame tileid="1" duration="180"/>
   <frame tileid="2" duration="180"/>
   <frame tileid="3" duration="180"/>
   <frame tileid="4" duration="180"/>
  </animation>
 </tile>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="180"/>
   <frame tileid="6" duration="180"/>
   <frame tileid="7" duration="180"/>
   <frame tileid="8" duration="180"/>
  </animation>
 </tile>
 <tile id="9">
  <animation>
   <frame tileid="9" duration="180"/>
   <frame tileid="10" duration="180"/>
   <frame tileid="11" duration="180"/>
   <frame tileid="12" duration="180"/>
  </animation>
 </tile>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="180"/>
   <frame tileid="37" duration="180"/>
   <frame tileid="38" duration="180"/>
   <frame tileid="39" duration="180"/>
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
 <tile id="59">
  <animation>
   <frame tileid="59" duration="180"/>
   <frame tileid="60" duration="180"/>
   <frame tileid="61" duration="180"/>
   <frame tileid="62" duration="180"/>
  </animation>
 </tile>
 <tile id="67">
  <animation>
   <frame tileid="67" duration="180"/>
   <frame tileid="68" duration="180"/>
   <frame tileid="69" duration="180"/>
   <frame tileid="70" duration="180"/>
  </animation>
 </tile>
 <tile id="76">
  <animation>
   <frame tileid="76" duration="180"/>
   <frame tileid="77" duration="180"/>
   <frame tileid="78" duration="180"/>
   <frame tileid="79" duration="180"/>
  </animation>
 </tile>
</tileset>
