language: 1
name: capital
title: The Road to the Capital, a classic hex game for testing the computer
players: Side
options:
  declared: Attacks come before moves, and are all declared before any is resolved.
  compulsory: A unit that ends its move next to an enemy must attack.
