"""Maps drawn in Tiled or in a spreadsheet, as map files."""
