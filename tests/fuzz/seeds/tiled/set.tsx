<tileset name="set" tilewidth="8" tileheight="8" objectalignment="bottomleft">
<tile id="0" type="Door"><properties><property name="doorpath" value="locked red"/></properties></tile>
<tile id="2"><objectgroup><object/></objectgroup></tile>
</tileset>
