language: 1
name: modifiers
title: A rule with eight modifiers
