language: 1
name: patton
title: Hashire! Patton (Ad Technos, 1986), the rules that its four games share
players: Side
sources:
  summary:
    title: A summary of the rules of Hashire! Patton, in Japanese
    author: Haruichiban
    date: 2022-03-20
    url: https://haruichiban0707.hatenablog.com/
options:
  road_stacking: The stacking limit also holds on road hexes in the middle of a move (11.1).
  patton: Patton takes the field as a counter (11.3).
  lasting_zones: Exhausted and unsupplied combat units keep their zones of control.
  mild_regrouping: What the prose says of D units does not extend to R units.
  crawling: D and R units may use the one-hex minimum move.
  exhausted_only: Only an exhausted unit counts as able to receive supply.
