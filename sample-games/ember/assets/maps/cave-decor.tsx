<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="cave-decor" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="cave-decor.png" width="256" height="80"/>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="180"/>
   <frame tileid="7" duration="180"/>
   <frame tileid="8" duration="180"/>
   <frame tileid="9" duration="180"/>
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
 <tile id="15">
  <animation>
   <frame tileid="15" duration="180"/>
   <frame tileid="16" duration="180"/>
   <frame tileid="17" duration="180"/>
   <frame tileid="18" duration="180"/>
  </animation>
 </tile>
 <tile id="19">
  <animation>
   <frame tileid="19" duration="180"/>
   <frame tileid="20" duration="180"/>
   <frame tileid="21" duration="180"/>
   <frame tileid="22" duration="180"/>
  </animation>
 </tile>
 <tile id="23">
  <animation>
   <frame tileid="23" duration="180"/>
   <frame tileid="24" duration="180"/>
   <frame tileid="25" duration="180"/>
   <frame tileid="26" duration="180"/>
  </animation>
 </tile>
 <tile id="28">
  <animation>
   <frame tileid="28" duration="180"/>
   <frame tileid="29" duration="180"/>
   <frame tileid="30" duration="180"/>
   <frame tileid="31" duration="180"/>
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
 <tile id="41">
  <animation>
   <frame tileid="41" duration="180"/>
   <frame tileid="42" duration="180"/>
   <frame tileid="43" duration="180"/>
   <frame tileid="44" duration="180"/>
  </animation>
 </tile>
 <tile id="46">
  <animation>
   <frame tileid="46" duration="180"/>
   <frame tileid="47" duration="180"/>
   <frame tileid="48" duration="180"/>
   <frame tileid="49" duration="180"/>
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
 <tile id="61">
  <animation>
   <frame tileid="61" duration="180"/>
   <frame tileid="62" duration="180"/>
   <frame tileid="63" duration="180"/>
   <frame tileid="64" duration="180"/>
  </animation>
 </tile>
</tileset>
