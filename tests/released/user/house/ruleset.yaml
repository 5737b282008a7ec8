language: 1
name: house
title: A house rule for a bundled game
extends: napoleon
