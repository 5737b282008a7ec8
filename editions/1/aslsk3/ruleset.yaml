language: 1
name: aslsk3
title: "Advanced Squad Leader Starter Kit #3: vehicle combat"
players: Player
sources:
  blog:
    title: A summary of the kit's vehicle combat rules, in Japanese
    author: Haruichiban
    date: 2024-06-01
    url: https://haruichiban0707.hatenablog.com/
  translation:
    title: A Russian fan translation of the kit's rulebook, known to us only at second hand
    url: https://github.com/btbroot/aslsk-rb
options:
  as_printed: Possible shock keeps the source's misprinted condition, and so contradicts itself.
  rulebook: The published rules, known at second hand, where they differ from the source.
  stand_ins: Made-up values for the unknown chart cells that a whole game needs.
