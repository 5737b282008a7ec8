language: 1
name: salt_road
title: The Salt Road
players: Side
sources:
  rules: An original game in the classic style, written for hexlex. The country is invented.
