language: 1
name: napoleon
title: Fin-Napoleon 2.1, Akio Kikegawa's Napoleonic game
players: Player
sources:
  qa:
    title: ルール例Q&A, the designer's questions and worked examples
    author: Akio Kikegawa
    date: 1995-1998
  rules:
    title: The rules of Fin-Napoleon 2.1, known to us only at second hand
    author: Akio Kikegawa
options:
  several_allies: Several players share the allied nations, and only one of them wins.
