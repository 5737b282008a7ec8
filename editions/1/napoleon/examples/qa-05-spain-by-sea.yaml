title: (05) The French could reach Spain by the Atlantic, at the price of a sea check
source: qa
scenario: qa-05
steps:
  - title: Neither the British unit at sea nor the peace with Spain is in the way
    expect:
      can_step(f_5, @france, @atlantic): true
      must_stop(f_5, @atlantic): false
      can_step(f_5, @atlantic, @spain): true
  - do: sail(f_5, @spain)
    choices:
      - company: [f_6, f_7]
    expect:
      stack(france, @spain): 3/0
      "{u for u in f if u.sailed}": [f_5, f_6, f_7]
