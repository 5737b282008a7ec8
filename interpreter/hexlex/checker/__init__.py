"""Names, types, tables and amendments: syntax trees to a checked rulebook."""
