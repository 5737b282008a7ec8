title: Four towns are not enough
scenario: demo
places: {0704: {owner: blue}, 0905: {owner: blue}}
steps:
  - expect: {winner(): red, income(red): 2}
