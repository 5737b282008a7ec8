language: 1
name: spring_tide
title: Spring Tide
players: Side
sources:
  rules: An original game of smuggling, written for hexlex. The Isles of Orrow are invented.
