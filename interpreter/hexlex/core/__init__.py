"""What every phase shares: sources, diagnostics, citations, values and limits."""
