language: 1
name: dice_battle
title: A dice battle, for trying exact odds
