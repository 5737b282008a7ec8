assumed: The draft has no map of the coast.
areas: [quay, dunes, "St Ives"]
edges:
  - along: [quay, dunes, "St Ives"]
