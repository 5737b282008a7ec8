"""The map as a graph, hex geometry, labels and searches. Knows no rules."""
