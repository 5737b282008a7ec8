language: 1
name: attaque
title: L'Attaque, Hermance Edan's game of hidden ranks
players: Side
sources:
  wikipedia:
    title: L'Attaque, in the English Wikipedia
  games_of_war:
    title: The Fog of War, at gamesofwar.org
  tabletop_gaming:
    title: An article on L'Attaque in Tabletop Gaming
    date: April 2019
  guys:
    title: L'Attaque, at boardgameguys.com
  catalogue:
    title: L'Attaque (Standard), in Moddable Games' catalogue of rules (Moddable-Games/moddable-rules on GitHub)
options:
  any_side: A piece may attack an enemy on any of its four sides, and not only in front.
  stay_shown: A piece that has fought stays face up.
