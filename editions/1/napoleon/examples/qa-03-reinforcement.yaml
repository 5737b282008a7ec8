title: (03) Reinforcement values
source: qa
scenario: qa-03
steps:
  - title: The war footings
    expect:
      footing(britain): {reinforcement: 1, maximum: 2}
      footing(spain):   {reinforcement: 1, maximum: 1}
      footing(france):  {reinforcement: 3, maximum: 8}
      footing(prussia): {reinforcement: 1, maximum: 3}
      footing(austria): {reinforcement: 1, maximum: 5}
      footing(russia):  {reinforcement: 2, maximum: 5}
  - title: Russia outnumbers Austria in Warsaw, four to three
    expect:
      leads(russia, @warsaw): true
      bonus(russia): 1
      reinforcement(russia): 3
    cites: [footing, bonus]
    not_cites: [plurality]
  - title: Austria is alone in Italy
    expect:
      leads(austria, @italy): true
      leads(austria, @warsaw): false
      bonus(austria): 1
      reinforcement(austria): 2
  - title: France only ties with Britain in the Rhine
    expect:
      leads(france, @rhine): false
      reinforcement(france): 3
