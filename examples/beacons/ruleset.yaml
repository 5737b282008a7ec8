language: 1
name: beacons
title: Beacons
players: Side
sources:
  rules: An original block game, written for hexlex. The valley and its two houses are invented.
