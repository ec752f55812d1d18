<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="meadow-decor" tilewidth="16" tileheight="16" tilecount="112" columns="16">
 <image source="meadow-decor.png" width="256" height="112"/>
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
 <tile id="51">
  <animation>
   <frame tileid="51" duration="180"/>
   <frame tileid="52" duration="180"/>
   <frame tileid="53" duration="180"/>
   <frame tileid="54" duration="180"/>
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
 <tile id="64">
  <animation>
   <frame tileid="64" duration="180"/>
   <frame tileid="65" duration="180"/>
   <frame tileid="66" duration="180"/>
   <frame tileid="67" duration="180"/>
  </animation>
 </tile>
 <tile id="72">
  <animation>
   <frame tileid="72" duration="180"/>
   <frame tileid="73" duration="180"/>
   <frame tileid="74" duration="180"/>
   <frame tileid="75" duration="180"/>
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
 <tile id="81">
  <animation>
   <frame tileid="81" duration="180"/>
   <frame tileid="82" duration="180"/>
   <frame tileid="83" duration="180"/>
   <frame tileid="84" duration="180"/>
  </animation>
 </tile>
 <tile id="85">
  <animation>
   <frame tileid="85" duration="180"/>
   <frame tileid="86" duration="180"/>
   <frame tileid="87" duration="180"/>
   <frame tileid="88" duration="180"/>
  </animation>
 </tile>
 <tile id="89">
  <animation>
   <frame tileid="89" duration="180"/>
   <frame tileid="90" duration="180"/>
   <frame tileid="91" duration="180"/>
   <frame tileid="92" duration="180"/>
  </animation>
 </tile>
 <tile id="93">
  <animation>
   <frame tileid="93" duration="180"/>
   <frame tileid="94" duration="180"/>
   <frame tileid="95" duration="180"/>
   <frame tileid="96" duration="180"/>
  </animation>
 </tile>
</tileset>
