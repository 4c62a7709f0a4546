<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="crypt" tilewidth="16" tileheight="16" tilecount="14" columns="7">
 <image source="crypt.xpm" width="112" height="32"/>
</tileset>
