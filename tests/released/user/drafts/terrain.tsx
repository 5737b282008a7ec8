<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="terrain" tilewidth="60" tileheight="60" tilecount="3" columns="0">
 <grid orientation="orthogonal" width="60" height="52"/>
 <tile id="0" type="Clear">
  <image width="52" height="60" source="grass.png"/>
 </tile>
 <tile id="1">
  <image width="52" height="60" source="woods.png"/>
 </tile>
 <tile id="2">
  <properties>
   <property name="points" type="int" value="2"/>
   <property name="terrain" value="town"/>
  </properties>
  <image width="52" height="60" source="houses.png"/>
 </tile>
</tileset>
