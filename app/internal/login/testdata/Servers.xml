<?xml version="1.0" encoding="utf-8"?>
<ArrayOfServerItem>
  <ServerItem>
    <id>0A1B2C3D-0000-4000-8000-000000000001</id>
    <name>Alderbrook</name>
    <description>Retail rules &amp; a café. Three accounts each.</description>
    <emu>ACE</emu>
    <server_host>alderbrook.example</server_host>
    <server_port>9000</server_port>
    <type>PVE</type>
    <status>Stable</status>
    <website_url>https://alderbrook.example/</website_url>
    <discord_url></discord_url>
  </ServerItem>
  <ServerItem>
    <id>0a1b2c3d-0000-4000-8000-000000000002</id>
    <name>Red Marsh</name>
    <description>Needs the classic DAT files.</description>
    <emu>GDL</emu>
    <server_host>192.0.2.7</server_host>
    <server_port>9060</server_port>
    <type>PvP</type>
    <status></status>
    <website_url></website_url>
    <discord_url>https://chat.example/redmarsh</discord_url>
  </ServerItem>
</ArrayOfServerItem>
