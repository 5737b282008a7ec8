language: 1
name: walk
title: A walk on a hex grid
