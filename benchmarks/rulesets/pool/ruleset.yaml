language: 1
name: pool
title: A pool of dice through a hit table
