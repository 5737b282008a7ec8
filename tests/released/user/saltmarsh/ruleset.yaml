language: 1
name: saltmarsh
title: The Salt Marsh
players: Side
encoding: utf-8
sources:
  draft: A made-up game that uses every kind of file, and most of the language.
  errata: {title: Made-up errata, author: The hexlex project, date: 2026, url: "https://example.com/errata"}
options:
  errata: Marsh shelters nobody.
  careless: Two rules disagree about fog.
