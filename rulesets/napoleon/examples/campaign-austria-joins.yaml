title: Austria begins the campaign at peace, and joins the war on a 3
scenario: demo
steps:
  - title: It stays out on a 4
    do: activate(austria)
    dice: [4]
    expect:
      war_state(austria): peace
  - title: and joins on a 3
    do: activate(austria)
    dice: [3]
    expect:
      war_state(austria): at_war
