"""A rulebook's plain text, cut into sections at its numbered headings."""
