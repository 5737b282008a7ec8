"""Finding the subsets that a `choose some ... where` allows.

Forty units have a million million subsets, but a `where` seldom tells them all apart. Most often it
reads only a *tally* of the choice: how many units, their total strength, the weakest among them.

1. `tallies` reads the condition, and works out what each option adds to the tally.
2. `graph` takes the options one at a time, in or out, and merges the subsets whose tallies are
   equal. The condition itself is then run on one subset for each tally. What is left counts the
   allowed subsets, and gives the smallest, the largest or any numbered one.
3. `search` answers the questions of the machine, of random players and of `odds` from that graph.
   Where there are few options, or no graph can be made, it tries subsets one by one.

A search that did not cover every subset never says that there is none.
"""
