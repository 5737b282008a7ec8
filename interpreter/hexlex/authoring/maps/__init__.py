"""Making a map file from what another tool holds.

`reader` tells the formats apart by their content. Tiled maps and sheets of terrain codes give a
`Drawing` of named cells; lists, TripleA games and VASSAL boards give a `Plan` of areas, with
perhaps a grid and a picture. Each is written as YAML and read back by the map reader, so what is
imported is known to load. Whatever a file holds beyond that is listed as left out.
"""
