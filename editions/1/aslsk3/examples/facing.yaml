title: Front, side and rear, of the hull and of the turret
scenario: proving-ground
pieces:
  t34: {hull_heading: 3, turret_heading: 7}
  east: {counter: heavy_tank, at: F6}
steps:
  - title: From due north
    expect:
      facing_hit(tiger, t34, hull): side
      facing_hit(tiger, t34, turret): rear
  - title: From due east, on the line between the turret's side and its rear
    expect:
      facing_hit(east, t34, hull): front
      facing_hit(east, t34, turret): side
  - title: The turret turns to fire
    do: fire(t34, tiger, VTT, AP)
    dice: [6, 6]
    expect: {it: miss, t34.turret_heading: 11, t34.hull_heading: 3, t34.fired: true}
    cites: [covered arc]
  - do: fire(t34, tiger, VTT, AP)
    refused: sequence
