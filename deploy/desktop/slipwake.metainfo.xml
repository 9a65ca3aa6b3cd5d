<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>slipwake.desktop</id>
  <name>Slipwake</name>
  <summary>Racing and co-op games for screens and headsets</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Race hovercraft through a neon city, duel on flying carpets, ride an endless water slide, or
      crew a raft with friends: alone against bots, on a split screen, online, or in a headset.
    </p>
  </description>
  <launchable type="desktop-id">slipwake.desktop</launchable>
  <provides>
    <binary>slipwake</binary>
    <!-- The pads of 70-slipwake.rules, on any bus. -->
    <modalias>hid:b*g*v0000057Ep0000200[679E]</modalias>
    <modalias>hid:b*g*v0000054Cp000005C4</modalias>
    <modalias>hid:b*g*v0000054Cp000009CC</modalias>
    <modalias>hid:b*g*v0000054Cp00000CE6</modalias>
  </provides>
</component>
