title: The drill ground
about: Not a game, but a box of counters. Each worked example places the few that it needs.
map: drill
pieces:
  hq:     {counter: us_hq,     formation: A}    # 2-10, back 1-5, support 3
  tank1:  {counter: tank,      formation: A}    # 7-10, back 4-5
  tank2:  {counter: tank,      formation: A}
  scout:  {counter: cavalry,   formation: A}    # 2-12, back 1-6
  rifle1: {counter: rifle,     formation: A}    # 4-6
  rifle2: {counter: rifle,     formation: A}
  sapper: {counter: engineer,  formation: A}    # 3-6
  stray:  {counter: rifle,     formation: B}    # of a formation that has no HQ
  staff:  {counter: axis_hq,   formation: G}    # 2-10, back 1-5, support 3
  gren1:  {counter: grenadier, formation: G}    # 4-6
  gren2:  {counter: grenadier, formation: G}
  fort:   {counter: fortress,  formation: G}    # 3-4
  panzer: {counter: panzer,    formation: G}    # 8-10, back 5-5
  patton: {counter: general}
