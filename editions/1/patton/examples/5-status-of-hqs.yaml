title: The status table for HQs, all twelve rows
about: >
  One step a cell, with the citation that the table prints. Our copy has lost its crosses and its
  repeated cells, so this is a model-made reading; the cells that cite `lost cells` are guesses.
  The strengths are those of our own counters.
source: summary
map: drill
pieces:
  in_front:    {counter: us_hq, formation: A, at: 0103}
  in_front_d:  {counter: us_hq, formation: A, at: 0203, order: disrupted}
  in_front_r:  {counter: us_hq, formation: A, at: 0303, order: regrouping}
  in_back:     {counter: us_hq, formation: A, at: 0403, exhausted: true}
  in_back_d:   {counter: us_hq, formation: A, at: 0503, exhausted: true, order: disrupted}
  in_back_r:   {counter: us_hq, formation: A, at: 0603, exhausted: true, order: regrouping}
  out_front:   {counter: us_hq, formation: A, at: 0703, supplied: false}
  out_front_d: {counter: us_hq, formation: A, at: 0803, supplied: false, order: disrupted}
  out_front_r: {counter: us_hq, formation: A, at: 0903, supplied: false, order: regrouping}
  out_back:    {counter: us_hq, formation: A, at: 1003, supplied: false, exhausted: true}
  out_back_d:  {counter: us_hq, formation: A, at: 1103, supplied: false, exhausted: true,
                order: disrupted}
  out_back_r:  {counter: us_hq, formation: A, at: 1203, supplied: false, exhausted: true,
                order: regrouping}
steps:
  # In supply, normal, no marker
  - {expect: {has_zone(in_front): true},            cites: [5.2.1]}
  - {expect: {can_receive(in_front): true},         cites: [6.1.4]}
  - {expect: {can_give(in_front): true},            cites: [6.1.5]}
  - {expect: {can_support(in_front): true},         cites: [7.1.3]}
  - {expect: {can_move(in_front): true}}
  - {expect: {can_force_march(in_front): false},    cites: [8.3.1]}
  - {expect: {can_attack(in_front): true},          cites: [lost cells]}
  - {expect: {defence(in_front): 2},                not_cites: [5.3.4]}

  # In supply, normal, D
  - {expect: {has_zone(in_front_d): false},         cites: [5.2.2, 5.3.4]}
  - {expect: {can_receive(in_front_d): false},      cites: [6.3.2]}
  - {expect: {can_give(in_front_d): false},         cites: [5.3.4]}
  - {expect: {can_support(in_front_d): false},      cites: [5.3.4]}
  - {expect: {can_move(in_front_d): false},         cites: [5.3.4]}
  - {expect: {can_force_march(in_front_d): false},  cites: [8.3.1]}
  - {expect: {can_attack(in_front_d): false},       cites: [5.3.4]}
  - {expect: {defence(in_front_d): 1},              cites: [5.3.4]}

  # In supply, normal, R
  - {expect: {has_zone(in_front_r): false},         cites: [5.2.2, 5.3.4]}
  - {expect: {can_receive(in_front_r): false},      cites: [6.3.2]}
  - {expect: {can_give(in_front_r): false},         cites: [5.3.4]}
  - {expect: {can_support(in_front_r): false},      cites: [5.3.4]}
  - {expect: {can_move(in_front_r): false},         cites: [5.3.4]}
  - {expect: {can_force_march(in_front_r): false},  cites: [8.3.1]}
  - {expect: {can_attack(in_front_r): false},       cites: [5.3.4]}
  - {expect: {defence(in_front_r): 1},              cites: [5.3.4]}

  # In supply, exhausted, no marker
  - {expect: {has_zone(in_back): true},             cites: [5.2.1]}
  - {expect: {can_receive(in_back): true},          cites: [6.1.4], not_cites: [6.3.1]}
  - {expect: {can_give(in_back): true},             cites: [6.1.5]}
  - {expect: {can_support(in_back): false},         cites: [7.3.1]}
  - {expect: {can_move(in_back): true}}
  - {expect: {can_force_march(in_back): false},     cites: [8.3.1]}
  - {expect: {can_attack(in_back): true},           cites: [lost cells]}
  - {expect: {defence(in_back): 1},                 not_cites: [5.3.4]}

  # In supply, exhausted, D
  - {expect: {has_zone(in_back_d): false},          cites: [5.2.2, 5.3.4]}
  - {expect: {can_receive(in_back_d): false},       cites: [6.3.2]}
  - {expect: {can_give(in_back_d): false},          cites: [5.3.4]}
  - {expect: {can_support(in_back_d): false},       cites: [5.3.4]}
  - {expect: {can_move(in_back_d): false},          cites: [5.3.4]}
  - {expect: {can_force_march(in_back_d): false},   cites: [8.3.1]}
  - {expect: {can_attack(in_back_d): false},        cites: [5.3.4]}
  - {expect: {defence(in_back_d): 1},               cites: [5.3.4]}

  # In supply, exhausted, R
  - {expect: {has_zone(in_back_r): false},          cites: [5.2.2, 5.3.4]}
  - {expect: {can_receive(in_back_r): false},       cites: [6.3.2]}
  - {expect: {can_give(in_back_r): false},          cites: [5.3.4]}
  - {expect: {can_support(in_back_r): false},       cites: [5.3.4]}
  - {expect: {can_move(in_back_r): false},          cites: [5.3.4]}
  - {expect: {can_force_march(in_back_r): false},   cites: [8.3.1]}
  - {expect: {can_attack(in_back_r): false},        cites: [5.3.4]}
  - {expect: {defence(in_back_r): 1},               cites: [5.3.4]}

  # Out of supply, normal, no marker
  - {expect: {has_zone(out_front): true},           cites: [5.2.1]}
  - {expect: {can_receive(out_front): false},       cites: [6.2]}
  - {expect: {can_give(out_front): false},          cites: [6.2]}
  - {expect: {can_support(out_front): false},       cites: [6.2, lost cells]}
  - {expect: {can_move(out_front): true}}
  - {expect: {can_force_march(out_front): false},   cites: [8.3.1]}
  - {expect: {can_attack(out_front): true},         cites: [lost cells]}
  - {expect: {defence(out_front): 2},               not_cites: [5.3.4]}

  # Out of supply, normal, D
  - {expect: {has_zone(out_front_d): false},        cites: [5.2.2, 5.3.4]}
  - {expect: {can_receive(out_front_d): false},     cites: [6.2]}
  - {expect: {can_give(out_front_d): false},        cites: [6.2]}
  - {expect: {can_support(out_front_d): false},     cites: [6.2]}
  - {expect: {can_move(out_front_d): false},        cites: [5.3.4]}
  - {expect: {can_force_march(out_front_d): false}, cites: [8.3.1]}
  - {expect: {can_attack(out_front_d): false},      cites: [5.3.4]}
  - {expect: {defence(out_front_d): 1},             cites: [5.3.4]}

  # Out of supply, normal, R
  - {expect: {has_zone(out_front_r): false},        cites: [5.2.2]}
  - {expect: {can_receive(out_front_r): false},     cites: [6.2]}
  - {expect: {can_give(out_front_r): false},        cites: [6.2]}
  - {expect: {can_support(out_front_r): false},     cites: [6.2]}
  - {expect: {can_move(out_front_r): false},        cites: [5.3.4]}
  - {expect: {can_force_march(out_front_r): false}, cites: [8.3.1]}
  - {expect: {can_attack(out_front_r): false},      cites: [5.3.4]}
  - {expect: {defence(out_front_r): 1},             cites: [5.3.4]}

  # Out of supply, exhausted, no marker
  - {expect: {has_zone(out_back): true},            cites: [5.2.1]}
  - {expect: {can_receive(out_back): false},        cites: [6.2]}
  - {expect: {can_give(out_back): false},           cites: [6.2]}
  - {expect: {can_support(out_back): false},        cites: [6.2, lost cells]}
  - {expect: {can_move(out_back): true}}
  - {expect: {can_force_march(out_back): false},    cites: [8.3.1]}
  - {expect: {can_attack(out_back): true},          cites: [lost cells]}
  - {expect: {defence(out_back): 1},                not_cites: [5.3.4]}

  # Out of supply, exhausted, D
  - {expect: {has_zone(out_back_d): false},         cites: [5.2.2, 5.3.4]}
  - {expect: {can_receive(out_back_d): false},      cites: [6.2]}
  - {expect: {can_give(out_back_d): false},         cites: [6.2]}
  - {expect: {can_support(out_back_d): false},      cites: [6.2]}
  - {expect: {can_move(out_back_d): false},         cites: [5.3.4]}
  - {expect: {can_force_march(out_back_d): false},  cites: [8.3.1]}
  - {expect: {can_attack(out_back_d): false},       cites: [5.3.4]}
  - {expect: {defence(out_back_d): 1},              cites: [5.3.4]}

  # Out of supply, exhausted, R
  - {expect: {has_zone(out_back_r): false},         cites: [5.2.2]}
  - {expect: {can_receive(out_back_r): false},      cites: [6.2]}
  - {expect: {can_give(out_back_r): false},         cites: [6.2]}
  - {expect: {can_support(out_back_r): false},      cites: [6.2]}
  - {expect: {can_move(out_back_r): false},         cites: [5.3.4]}
  - {expect: {can_force_march(out_back_r): false},  cites: [8.3.1]}
  - {expect: {can_attack(out_back_r): false},       cites: [5.3.4]}
  - {expect: {defence(out_back_r): 1},              cites: [5.3.4]}
