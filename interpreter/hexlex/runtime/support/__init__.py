"""What compiled code calls: numbers, lists, tables, the map and searches."""
